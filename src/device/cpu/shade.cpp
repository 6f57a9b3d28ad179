#include "device/cpu/shade.hpp"

#include <algorithm>
#include <cstring>

namespace wm::cpu {
namespace {

// Inputs and results of this many cells stay in the first-level cache between the steps.
constexpr int longest_run = 512;

bool has_only_pixels(const Pass& pass) {
    const FieldSpec& spec = pass.targets[0]->spec;
    return pass.targets[1] == nullptr && spec.format == Format::unorm8 && spec.channels == 4;
}

}  // namespace

bool can_absorb(const Pass& shade, const Pass& before) {
    const bool is_whole = shade.region.size() == shade.targets[0]->spec.size;
    return shade.kind == Pass::Kind::shade && shade.blend == Blend::over && is_whole && has_only_pixels(shade) &&
           before.targets[0] == shade.targets[0] && (before.kind == Pass::Kind::copy || erases(before));
}

void Shader::open(const Pass& pass, const Pass* absorbed) {
    pass_ = &pass;
    outputs_ = pass.kernel->output_channels.size();
    blend_ = absorbed != nullptr && erases(*absorbed) ? Blend::replace : pass.blend;
    ground_ = absorbed != nullptr && !erases(*absorbed) ? &cells_of(absorbed->bindings.inputs[0]) : nullptr;
    makes_pixels_ = has_only_pixels(pass) && blend_ != Blend::add;
    inputs_.open(pass, {pass.region.left, pass.region.right});
    results_.hold_at_least(4 * outputs_ * pitch_for(pass.grid().width));
}

void Shader::shade(const Band& band) {
    const CellRange& region = pass_->region;
    const Columns columns{region.left, region.right};
    const Tiling& tiling = cells_of(pass_->targets[0]).tiling();

    for (int y = std::max(band.top, region.top); y < std::min(band.bottom, region.bottom); ++y) {
        const TileSet live = inputs_.seek(y, band) & tiling.touched_by(columns);
        Targets rows;
        begin_row(rows, live, y, band);
        tiling.for_each_run(live, columns, [&](Columns run) {
            while (run.count() > 0) {
                const int right = end_of_piece(run);
                shade_run({run.left, right}, y, rows);
                run.left = right;
            }
        });
    }
}

// Where the first piece of a run ends, for one call of the kernel.
int Shader::end_of_piece(Columns run) const {
    const int right = std::min(run.right, round_down_to_lanes(run.left) + longest_run);
    if (!cells_of(pass_->targets[0]).has_bytes() || can_write_whole_vectors(right)) return right;
    // Part of a vector of bytes is left for a piece of its own, so that the rest is written quickly.
    if (round_down_to_lanes(right) <= run.left) return right;
    return makes_pixels_ || run.left % widest_lanes == 0 ? round_down_to_lanes(right) : round_up_to_lanes(run.left);
}

// Finishes the tiles that the kernel will not visit.
void Shader::begin_row(Targets& rows, TileSet live, int y, const Band& band) {
    const Columns columns{pass_->region.left, pass_->region.right};
    for (std::size_t output = 0; output < outputs_; ++output) {
        CellBuffer& target = cells_of(pass_->targets[output]);
        rows[output] = target.row(y, band);
        if (blend_ == Blend::replace) target.erase(rows[output], ~live, columns);
        *rows[output].occupied |= live;
    }
    if (ground_ == nullptr) return;
    const FieldRow ground = ground_->row(y, band);
    under_ = ground.bytes;
    ground_->tiling().for_each_run(~live, columns, [&](Columns run) {
        std::memcpy(rows[0].bytes + 4 * run.left, under_ + 4 * run.left, 4 * run.count());
    });
    *rows[0].occupied = *ground.occupied | live;
}

// A frame has no padding, so its last vector may not be whole.
bool Shader::can_write_whole_vectors(int right) const {
    return makes_pixels_ && round_up_to_lanes(right) <= pass_->targets[0]->spec.size.width;
}

void Shader::shade_run(Columns run, int y, const Targets& rows) {
    const auto under = [&](const FieldRow& row) { return ground_ != nullptr ? under_ : row.bytes; };
    PixelRow& pixels = inputs_.pixels();
    pixels.target = nullptr;
    if (can_write_whole_vectors(run.right)) {
        pixels = {rows[0].bytes, blend_ == Blend::over ? under(rows[0]) : nullptr,
                  static_cast<std::ptrdiff_t>(cells_of(pass_->targets[0]).pitch()), pass_->dither};
        // The pixels that share a vector with an end of the run are put back afterwards.
        const Columns whole{round_down_to_lanes(run.left), round_up_to_lanes(run.right)};
        if (whole.count() == run.count()) return inputs_.run(run);
        const std::span before(rows[0].bytes + 4 * whole.left, rows[0].bytes + 4 * run.left);
        const std::span after(rows[0].bytes + 4 * run.right, rows[0].bytes + 4 * whole.right);
        std::array<std::uint8_t, 8 * widest_lanes> kept;
        std::ranges::copy(after, std::ranges::copy(before, kept.begin()).out);
        inputs_.run(run);
        std::copy_n(kept.begin(), before.size(), before.begin());
        std::copy_n(kept.begin() + before.size(), after.size(), after.begin());
        return;
    }

    const int width = pass_->targets[0]->spec.size.width;
    const bool whole_vectors = run.left % widest_lanes == 0 && (run.right % widest_lanes == 0 || run.right == width);
    const auto is_direct = [&](const FieldRow& row) {
        return whole_vectors && blend_ == Blend::replace && row.bytes == nullptr;
    };

    auto& results = inputs_.results();
    for (std::size_t plane = 0; plane < 4 * outputs_; ++plane) {
        const FieldRow& row = rows[plane / 4];
        results[plane] = is_direct(row) ? row.planes[plane % 4] : results_.data() + plane * pitch_for(width);
    }
    inputs_.run(run);

    for (std::size_t output = 0; output < outputs_; ++output) {
        if (is_direct(rows[output])) continue;
        const float* const* made = &results[4 * output];
        deliver({made[0], made[1], made[2], made[3]}, rows[output], run,
                {pass_->kernel->output_channels[output], blend_, pass_->dither, y, under(rows[output])});
    }
}

}  // namespace wm::cpu
