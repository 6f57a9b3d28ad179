#include "device/cpu/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wm::cpu {
namespace {

// A field that has some of the target's own cells is read at exactly those, however its area was rounded.
Mapping mapping_of(float start, float length, float target_cells, float limit) {
    constexpr float rounding = 1.0F / 128.0F;  // cells
    const bool is_aligned =
        std::abs(length - target_cells) < rounding && std::abs(start - std::round(start)) < rounding;
    return is_aligned ? Mapping{std::round(start), 1.0F, limit} : Mapping{start, length / target_cells, limit};
}

}  // namespace

void InputRows::open(const Pass& pass, std::size_t slot, Columns columns) {
    const KernelInput& input = pass.kernel->inputs[slot];
    CellBuffer& field = cells_of(pass.bindings.inputs[slot]);
    field_ = &field;
    channels_ = input.channels;
    access_ = input.access;
    has_plan_ = false;
    in_place_ = pass.reads_in_place(slot);
    grid_ = pass.grid();
    const Vec2 cells = field.spec.size.extent();
    const Rect view = pass.views[slot].scaled(cells);
    across_ = mapping_of(view.x, view.width, grid_.extent().x, cells.x);
    down_ = mapping_of(view.y, view.height, grid_.extent().y, cells.y);
    columns_ = columns;
    pitch_ = pitch_for(grid_.width);
    row_in_slot_.fill(-1);
    if (!in_place_) source_.hold_at_least(4 * (pitch_for(field.spec.size.width) + 2 * widest_lanes));
    if (!in_place_ || field.has_bytes()) scratch_.hold_at_least((4 * (kept_rows + 1) + planes_of_a_plan) * pitch_);
}

TileSet InputRows::seek(int y, const Band& band) {
    y_ = y;
    band_ = band;
    if (access_ == Access::table) return all_tiles;
    if (in_place_) {
        row_ = field_->row(y, band);
        return *row_.occupied;
    }

    const bool cubic = access_ == Access::cubic;
    const int height = field_->spec.size.height;
    const float at = std::clamp(down_.start + (static_cast<float>(y) + 0.5F) * down_.step, 0.0F, down_.limit) - 0.5F;
    const float part = at - std::floor(at);
    weights_ = cubic ? spline_weights(part) : std::array{1.0F - part, part, 0.0F, 0.0F};

    const int first = static_cast<int>(std::floor(at)) - (cubic ? 1 : 0);
    TileSet occupied = 0;
    for (int tap = 0; tap < (cubic ? 4 : 2); ++tap) {
        slots_[tap] = stretched(std::clamp(first + tap, 0, height - 1));
        occupied |= tiles_in_slot_[slots_[tap]];
    }
    return occupied;
}

int InputRows::stretched(int source_y) {
    const int slot = source_y % kept_rows;
    if (row_in_slot_[slot] == source_y) return slot;
    row_in_slot_[slot] = source_y;
    tiles_in_slot_[slot] = 0;

    const int width = field_->spec.size.width;
    const FieldRow cells = field_->row(source_y);
    if (*cells.occupied == 0) {
        for (int channel = 0; channel < channels_; ++channel) {
            std::fill_n(plane(slot, channel) + columns_.left, columns_.count(), 0.0F);
        }
        return slot;
    }

    const Rows source{source_.data() + widest_lanes, pitch_for(width) + 2 * widest_lanes, width};
    if (field_->has_bytes()) {
        const std::array planes{source[0], source[1], source[2], source[3]};
        unpack_bytes(cells.bytes, 0, field_->spec.channels, {0, width}, planes.data());
    }
    for (int channel = 0; channel < channels_; ++channel) {
        float* values = source[channel];
        if (!field_->has_bytes()) std::copy_n(cells.planes[channel], width, values);
        std::fill_n(values - resampling_margin, resampling_margin, values[0]);
        std::fill_n(values + width, resampling_margin, values[width - 1]);
    }
    const bool cubic = access_ == Access::cubic;
    if (!std::exchange(has_plan_, true)) plan_stretch(across_, plan(), cubic, columns_);
    tiles_in_slot_[slot] =
        stretch(source, across_, channels_, cubic, plan(), {plane(slot, 0), pitch_, grid_.width}, columns_);
    return slot;
}

// The middle row is always copied, so that it can have its edge cells repeated.
const float* InputRows::cross_row(int y, int slot) {
    const auto [width, height] = field_->spec.size;
    const FieldRow cells = field_->row(std::clamp(y, 0, height - 1), band_);
    if (y != y_ && !field_->has_bytes() && width >= grid_.width) return cells.planes[0];

    const std::array planes{plane(slot, 0), plane(slot, 1), plane(slot, 2), plane(slot, 3)};
    float* values = planes[0];
    const int count = std::min(width, grid_.width + 1);
    if (field_->has_bytes()) {
        unpack_bytes(cells.bytes, 0, field_->spec.channels, {0, count}, planes.data());
    } else {
        std::copy_n(cells.planes[0], count, values);
    }
    values[-1] = values[0];
    std::fill(values + count, values + grid_.width + 1, values[count - 1]);
    return values;
}

void InputRows::prepare(Columns run) {
    if (access_ == Access::table) return;
    if (!in_place_) {
        return mix_rows({plane(slots_[0], 0), plane(slots_[1], 0), plane(slots_[2], 0), plane(slots_[3], 0)}, weights_,
                        access_ == Access::cubic, {plane(kept_rows, 0), pitch_, grid_.width}, channels_, run);
    }
    if (!field_->has_bytes()) return;
    const std::array result{plane(kept_rows, 0), plane(kept_rows, 1), plane(kept_rows, 2), plane(kept_rows, 3)};
    unpack_bytes(row_.bytes, static_cast<std::ptrdiff_t>(field_->pitch()), field_->spec.channels, run, result.data());
}

void InputRows::point(SourcePlanes& values) {
    if (access_ == Access::table) {
        // From slot 1, which has room before it.
        for (int row = 0; row < 3; ++row) values[row] = cross_row(y_ - 1 + row, 1 + row);
        return;
    }
    for (int channel = 0; channel < channels_; ++channel) {
        values[channel] = in_place_ && !field_->has_bytes() ? row_.planes[channel] : plane(kept_rows, channel);
    }
}

void Inputs::open(const Pass& pass, Columns columns) {
    kernel_ = pass.kernel;
    row_.grid = pass.grid();
    row_.area = pass.area;
    row_.uniforms = pass.bindings.words.data();
    row_.mark_scale = pass.mark_scale();
    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        if (is_read_whole(kernel_->inputs[slot])) {
            row_.tables[slot] = cells_of(pass.bindings.inputs[slot]).table();
        } else {
            inputs_[slot].open(pass, slot, columns);
        }
    }
}

TileSet Inputs::seek(int y, const Band& band) {
    row_.y = y;
    TileSet occupied = 0;
    bool sparse = false;
    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        if (!kernel_->inputs[slot].sparse) continue;
        sparse = true;
        occupied |= inputs_[slot].seek(y, band);
    }
    if (sparse && occupied == 0) return 0;

    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        const KernelInput& input = kernel_->inputs[slot];
        if (is_read_whole(input)) continue;
        if (!input.sparse) inputs_[slot].seek(y, band);
        inputs_[slot].point(row_.values[slot]);
    }
    return sparse ? occupied : all_tiles;
}

void Inputs::run(Columns columns) {
    row_.begin = round_down_to_lanes(columns.left);
    row_.end = columns.right;
    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        if (!is_read_whole(kernel_->inputs[slot])) inputs_[slot].prepare(columns);
    }
    kernel_->run(row_);
}

}  // namespace wm::cpu
