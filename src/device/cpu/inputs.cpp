#include "device/cpu/inputs.hpp"

#include <algorithm>
#include <cmath>

namespace wm::cpu {

void Input::open(const KernelInput& input, Cells& field, Size grid, Columns columns) {
    field_ = &field;
    channels_ = input.channels;
    cubic_ = input.access == Access::cubic;
    in_place_ = is_read_in_place(input, field, grid);
    grid_ = grid;
    columns_ = columns;
    pitch_ = pitch_for(grid.width);
    row_in_slot_.fill(-1);
    if (!in_place_) source_.hold_at_least(4 * (pitch_for(field.spec.size.width) + 2 * widest_lanes));
    if (!in_place_ || field.has_bytes()) scratch_.hold_at_least(4 * (kept_rows + 1) * pitch_);
}

TileSet Input::seek(int y, const Band& band) {
    if (in_place_) {
        row_ = field_->row(y, band);
        return *row_.occupied;
    }

    const int height = field_->spec.size.height;
    const float at = (static_cast<float>(y) + 0.5F) * (static_cast<float>(height) / grid_.extent().y) - 0.5F;
    const float part = at - std::floor(at);
    weights_ = cubic_ ? spline_weights(part) : std::array{1.0F - part, part, 0.0F, 0.0F};

    const int first = static_cast<int>(std::floor(at)) - (cubic_ ? 1 : 0);
    TileSet occupied = 0;
    for (int tap = 0; tap < (cubic_ ? 4 : 2); ++tap) {
        slots_[tap] = stretched(std::clamp(first + tap, 0, height - 1));
        occupied |= tiles_in_slot_[slots_[tap]];
    }
    return occupied;
}

int Input::stretched(int source_y) {
    const int slot = source_y % kept_rows;
    if (row_in_slot_[slot] == source_y) return slot;
    row_in_slot_[slot] = source_y;
    tiles_in_slot_[slot] = 0;

    const int width = field_->spec.size.width;
    const Row cells = field_->row(source_y);
    std::array<float*, 4> padded{};
    for (int channel = 0; channel < 4; ++channel) {
        padded[channel] = source_.data() + channel * (pitch_for(width) + 2 * widest_lanes) + widest_lanes;
    }
    if (field_->has_bytes()) unpack_bytes(cells.bytes, field_->spec.channels, {0, width}, padded.data());

    for (int channel = 0; channel < channels_; ++channel) {
        if (*cells.occupied == 0) {
            std::fill_n(plane(slot, channel), pitch_, 0.0F);
            continue;
        }
        float* source = padded[channel];
        if (!field_->has_bytes()) std::copy_n(cells.planes[channel], width, source);
        std::fill_n(source - resampling_margin, resampling_margin, source[0]);
        std::fill_n(source + width, resampling_margin, source[width - 1]);
        tiles_in_slot_[slot] |= stretch(source, width, cubic_, plane(slot, channel), grid_.width, columns_);
    }
    return slot;
}

SourcePlanes Input::values(Columns run) {
    if (in_place_ && !field_->has_bytes()) return {row_.planes[0], row_.planes[1], row_.planes[2], row_.planes[3]};

    const std::array result{plane(kept_rows, 0), plane(kept_rows, 1), plane(kept_rows, 2), plane(kept_rows, 3)};
    if (in_place_) {
        unpack_bytes(row_.bytes, field_->spec.channels, run, result.data());
    } else {
        for (int channel = 0; channel < channels_; ++channel) {
            const SourcePlanes rows{plane(slots_[0], channel), plane(slots_[1], channel), plane(slots_[2], channel),
                                    plane(slots_[3], channel)};
            mix_rows(rows, weights_, cubic_, result[channel], run);
        }
    }
    return {result[0], result[1], result[2], result[3]};
}

void Inputs::open(const Pass& pass, Size grid, Columns columns) {
    kernel_ = pass.kernel;
    row_.grid = grid;
    row_.uniforms = pass.bindings.words.data();
    if (pass.kind == Pass::Kind::scatter) row_.mark_scale = pass.targets[0]->spec.size.extent() / pass.extent;
    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        Cells& field = cells_of(pass.bindings.inputs[slot]);
        if (kernel_->inputs[slot].access == Access::table) {
            row_.tables[slot] = field.table();
        } else {
            inputs_[slot].open(kernel_->inputs[slot], field, grid, columns);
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
        if (!input.sparse && input.access != Access::table) inputs_[slot].seek(y, band);
    }
    return sparse ? occupied : all_tiles;
}

void Inputs::run(Columns columns) {
    row_.begin = round_down_to_lanes(columns.left);
    row_.end = columns.right;
    for (std::size_t slot = 0; slot < kernel_->inputs.size(); ++slot) {
        if (kernel_->inputs[slot].access != Access::table) row_.values[slot] = inputs_[slot].values(columns);
    }
    kernel_->run(row_);
}

}  // namespace wm::cpu
