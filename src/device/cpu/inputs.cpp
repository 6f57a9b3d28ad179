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
    taps_ = access_ == Access::cubic ? 4 : 2;
    is_sparse_ = input.sparse;
    has_plan_ = false;
    in_place_ = pass.reads_in_place(slot);
    grid_ = pass.grid();
    const Vec2 cells = field.spec.size.extent();
    const Rect view = pass.views[slot].scaled(cells);
    across_ = mapping_of(view.x, view.width, grid_.extent().x, cells.x);
    down_ = mapping_of(view.y, view.height, grid_.extent().y, cells.y);
    columns_ = columns;
    pitch_ = pitch_for(grid_.width);
    tiling_ = Tiling(grid_.width);
    const Columns inner{column_at(2 * resampling_margin) + 1, column_at(field.spec.size.width - 3 * resampling_margin)};
    inner_tiles_ = inner.count() > 0 && !field.has_bytes() ? tiling_.covered_by(inner) : 0;
    stretched_.fill({});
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
    const int last = field_->spec.size.height - 1;
    const float at = down_.place_of(y);
    const float part = at - std::floor(at);
    weights_ = cubic ? spline_weights(part) : std::array{1.0F - part, part, 0.0F, 0.0F};

    const int first = static_cast<int>(std::floor(at)) - (cubic ? 1 : 0);
    rows_to_mix_ = !cubic && (part == 0.0F || first < 0 || first == last) ? 1 : taps_;
    TileSet occupied = 0;
    for (int tap = 0; tap < rows_to_mix_; ++tap) {
        const int source_y = std::clamp(first + tap, 0, last);
        const int slot = slots_[tap] = source_y % taps_;
        if (stretched_[slot].y != source_y) {
            stretched_[slot] = {.y = source_y};
            if (is_sparse_) stretch_tiles(slot, tiles_reached_from(source_y));
        }
        occupied |= stretched_[slot].occupied;
    }
    return occupied;
}

int InputRows::column_at(int cell) const {
    const float column = (static_cast<float>(cell) - across_.start) / across_.step;
    return static_cast<int>(std::clamp(column, 0.0F, static_cast<float>(grid_.width - 1)));
}

TileSet InputRows::tiles_reached_from(int source_y) const {
    const int width = field_->spec.size.width;
    TileSet reached = 0;
    field_->tiling().for_each_run(*field_->row(source_y).occupied, {0, width}, [&](Columns run) {
        // A cell at the edge stands for all that lies beyond it.
        reached |=
            tiling_.touched_by({run.left == 0 ? 0 : column_at(run.left - resampling_margin),
                                run.right == width ? grid_.width : column_at(run.right + resampling_margin) + 1});
    });
    return reached;
}

void InputRows::stretch_tiles(int slot, TileSet tiles) {
    StretchedRow& row = stretched_[slot];
    tiles &= ~row.done;
    if (tiles == 0) return;
    row.done |= tiles;
    const bool cubic = access_ == Access::cubic;
    if (!std::exchange(has_plan_, true)) plan_stretch(across_, plan(), cubic, columns_);
    const auto stretch_run = [&](Columns run) {
        row.occupied |= stretch(source_cells(row.y, run), across_, channels_, cubic, plan(),
                                {plane(slot, 0), pitch_, grid_.width}, run);
    };
    tiling_.for_each_run(tiles & inner_tiles_, columns_, stretch_run);
    tiling_.for_each_run(tiles & ~inner_tiles_, columns_, stretch_run);
}

Rows InputRows::source_cells(int source_y, Columns run) {
    const int width = field_->spec.size.width;
    const auto cell_at = [&](int column) { return static_cast<int>(across_.place_of(column)); };
    const Columns needed{std::max(cell_at(round_down_to_lanes(run.left)) - resampling_margin, 0),
                         std::min(cell_at(round_up_to_lanes(run.right)) + resampling_margin + 2, width)};
    const FieldRow cells = field_->row(source_y);
    const Rows source{source_.data() + widest_lanes, pitch_for(width) + 2 * widest_lanes, width};
    if (field_->has_bytes()) {
        const std::array planes{source[0], source[1], source[2], source[3]};
        unpack_bytes(cells.bytes, static_cast<std::ptrdiff_t>(field_->pitch()), field_->spec.channels, needed,
                     planes.data());
    } else if (needed.left > 0 && needed.right < width && channels_ <= field_->spec.channels) {
        return {cells.planes[0], field_->pitch(), width};
    }
    for (int channel = 0; channel < channels_; ++channel) {
        float* values = source[channel];
        if (!field_->has_bytes())
            std::copy_n(cells.planes[channel] + needed.left, needed.count(), values + needed.left);
        std::fill_n(values - resampling_margin, resampling_margin, values[0]);
        std::fill_n(values + width, resampling_margin, values[width - 1]);
    }
    return source;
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
        for (int tap = 0; tap < rows_to_mix_; ++tap) stretch_tiles(slots_[tap], tiling_.touched_by(run));
        if (access_ != Access::cubic) return;
        return mix_rows({plane(slots_[0], 0), plane(slots_[1], 0), plane(slots_[2], 0), plane(slots_[3], 0)}, weights_,
                        {plane(kept_rows, 0), pitch_, grid_.width}, channels_, run);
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
    const int slot = !in_place_ && access_ != Access::cubic ? slots_[0] : kept_rows;
    for (int channel = 0; channel < channels_; ++channel) {
        values[channel] = in_place_ && !field_->has_bytes() ? row_.planes[channel] : plane(slot, channel);
    }
}

RowBelow InputRows::below() {
    if (access_ != Access::value || in_place_ || rows_to_mix_ == 1) return {};
    return {plane(slots_[1], 0) - plane(slots_[0], 0), weights_[1]};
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
        row_.below[slot] = inputs_[slot].below();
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
