#include "device/cpu/cpu_device.hpp"

#include <algorithm>
#include <vector>

#include "device/cpu/bins.hpp"
#include "device/cpu/reduce.hpp"
#include "device/cpu/shade.hpp"

namespace wm::cpu {
namespace {

// Less work than this is over before another thread has joined in.
constexpr std::size_t cells_worth_sharing = 3'000;
// A small field is cut into thinner bands, until each worker has this many, so that they finish together.
constexpr int bands_a_worker = 6;
constexpr int thinnest_band = 2;

Size size_of(const Pass& pass) { return pass.targets[0]->spec.size; }

// What one band of a pass needs of a field.
enum class Need : std::uint8_t { band, margin, whole };

Need need_of(const Pass& pass, const Storage* field) {
    Need most = Need::band;
    for (std::size_t slot = 0; slot < pass.bindings.input_count; ++slot) {
        if (pass.bindings.inputs[slot] != field || pass.kind == Pass::Kind::copy) continue;
        if (pass.kind != Pass::Kind::shade) return Need::whole;
        const KernelInput& input = pass.kernel->inputs[slot];
        if (pass.reads_in_place(slot)) continue;
        if (input.access != Access::table || is_read_whole(input)) return Need::whole;
        most = Need::margin;  // a Cross
    }
    return most;
}

bool must_finish_apart(const Pass& a, const Pass& b, Need most) {
    const auto crosses = [&](const Pass& writer, const Pass& reader) {
        return std::any_of(writer.targets.begin(), writer.targets.end(),
                           [&](const Storage* target) { return need_of(reader, target) > most; });
    };
    const bool reduces = a.kind == Pass::Kind::reduce || b.kind == Pass::Kind::reduce;
    return reduces || size_of(a) != size_of(b) || crosses(a, b) || crosses(b, a);
}

// The leading passes that can all run on one band before any runs on the next, if none needs more than `most` of what
// another writes.
std::span<const Pass> leading(std::span<const Pass> passes, Need most) {
    std::size_t count = 1;
    while (count < passes.size() && std::none_of(passes.begin(), passes.begin() + count, [&](const Pass& earlier) {
               return must_finish_apart(earlier, passes[count], most);
           })) {
        ++count;
    }
    return passes.first(count);
}

// A transient layer that only one group writes and reads never exists whole.
bool stays_in_bands(const Storage* field, std::span<const Pass> group, std::span<const Pass> all) {
    const auto is_user = [&](const Pass& pass) { return pass.reads(field) || pass.writes(field); };
    return field->spec.lifetime == Lifetime::transient &&
           std::ranges::any_of(group, [&](const Pass& pass) { return pass.writes(field); }) &&
           std::ranges::count_if(group, is_user) == std::ranges::count_if(all, is_user);
}

bool needs_margin(const Storage* field, std::span<const Pass> group) {
    return std::ranges::any_of(group, [&](const Pass& pass) { return need_of(pass, field) == Need::margin; });
}

// Each band draws its own margins, which only clears and scatters can do, and only in a layer of its own.
std::span<const Pass> first_group(std::span<const Pass> rest, std::span<const Pass> all) {
    const std::span<const Pass> group = leading(rest, Need::margin);
    for (const Pass& pass : group) {
        const bool draws_margins = pass.kind == Pass::Kind::scatter || pass.kind == Pass::Kind::clear;
        for (const Storage* target : pass.targets) {
            if (!needs_margin(target, group)) continue;
            if (!draws_margins || target->spec.format == Format::unorm8 || !stays_in_bands(target, group, all))
                return leading(rest, Need::band);
        }
    }
    return group;
}

class CpuDevice final : public Device {
  public:
    explicit CpuDevice(int threads) : workers_(threads), shaders_(workers_.count()) {}

    Field& begin_frame(Pixels pixels) override {
        flush();
        if (frame_ && frame_.size() == pixels.size) {
            cells_of(frame_.storage()).move_to(pixels);
        } else {
            frame_ = Field(*this, std::make_unique<CellBuffer>(pixels));
        }
        frame_.cover(std::nullopt);
        return frame_;
    }

    void end_frame() override { flush(); }

    std::unique_ptr<Storage> allocate(const FieldSpec& spec) override { return std::make_unique<CellBuffer>(spec); }

  private:
    void execute(std::span<const Pass> passes) override {
        for (std::span<const Pass> rest = passes; !rest.empty();) {
            const std::span<const Pass> group = first_group(rest, passes);
            hold_transients(group, passes);
            if (group[0].kind == Pass::Kind::reduce) {
                cpu::reduce(group[0]);
            } else {
                run_in_bands(group);
            }
            rest = rest.subspan(group.size());
        }
    }

    void hold_transients(std::span<const Pass> group, std::span<const Pass> all) {
        const auto hold = [&](Storage* field) {
            if (field == nullptr || field->spec.lifetime == Lifetime::kept) return;
            if (stays_in_bands(field, group, all)) {
                cells_of(field).hold_bands(workers_.count(), needs_margin(field, group) ? 1 : 0);
            } else {
                cells_of(field).hold_whole();
            }
        };
        for (const Pass& pass : group) {
            std::ranges::for_each(pass.targets, hold);
            std::ranges::for_each(pass.bindings.inputs, hold);
        }
    }

    void run_in_bands(std::span<const Pass> group) {
        prepare(group);
        const Size size = size_of(group[0]);
        const int rows = rows_in_a_band(group);
        const int bands = (size.height + rows - 1) / rows;
        const int each = size.area() < cells_worth_sharing ? bands : 1;
        workers_.share(bands / each, [&](int job, int worker) {
            for (int band = job * each; band < (job + 1) * each; ++band) {
                run_band(group, {band * rows, std::min(size.height, (band + 1) * rows), worker});
            }
        });
    }

    // Marks are sorted into bands of the full height.
    int rows_in_a_band(std::span<const Pass> group) const {
        if (std::ranges::count(group, Pass::Kind::scatter, &Pass::kind) > 0) return band_rows;
        return std::clamp(size_of(group[0]).height / (bands_a_worker * workers_.count()), thinnest_band, band_rows);
    }

    // A group's n-th shade uses each worker's n-th shader, and its n-th scatter the n-th bins.
    void prepare(std::span<const Pass> group) {
        std::size_t shades = 0;
        std::size_t scatters = 0;
        for (const Pass& pass : group) {
            if (pass.kind == Pass::Kind::shade) {
                for (std::vector<Shader>& own : shaders_) {
                    if (own.size() == shades) own.emplace_back();
                    own[shades].open(pass,
                                     &pass != group.data() && can_absorb(pass, *(&pass - 1)) ? &pass - 1 : nullptr);
                }
                ++shades;
            } else if (pass.kind == Pass::Kind::scatter) {
                if (bins_.size() == scatters) bins_.emplace_back();
                bins_[scatters++].fill(pass, workers_);
            }
        }
    }

    void run_band(std::span<const Pass> group, const Band& band) {
        std::size_t shades = 0;
        std::size_t scatters = 0;
        for (const Pass& pass : group) {
            if (pass.kind == Pass::Kind::shade) {
                shaders_[band.worker][shades++].shade(band);
            } else if (pass.kind == Pass::Kind::scatter) {
                bins_[scatters++].draw(band);
            } else if (&pass == &group.back() || !can_absorb(*(&pass + 1), pass)) {
                const Band rows = cells_of(pass.targets[0]).with_margin(band);
                for (int y = rows.top; y < rows.bottom; ++y) clear_or_copy(pass, y, band);
            }
        }
    }

    static void clear_or_copy(const Pass& pass, int y, const Band& band) {
        CellBuffer& target = cells_of(pass.targets[0]);
        const FieldRow row = target.row(y, band);
        const Columns columns{0, target.spec.size.width};
        if (pass.kind == Pass::Kind::copy) {
            target.copy(row, cells_of(pass.bindings.inputs[0]).row(y, band));
        } else if (erases(pass)) {
            target.erase(row, all_tiles, columns);
        } else {
            target.fill(row, columns, pass.colour);
        }
    }

    Workers workers_;
    std::vector<std::vector<Shader>> shaders_;  // by worker
    std::vector<Bins> bins_;
    Field frame_;
};

}  // namespace
}  // namespace wm::cpu

std::unique_ptr<wm::Device> wm::make_cpu_device(int threads) { return std::make_unique<cpu::CpuDevice>(threads); }
