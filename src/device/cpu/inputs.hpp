// Hands a kernel its inputs as rows of floats on its own grid, whatever their size, area and format.
#pragma once

#include <array>

#include "device/cpu/row_ops.hpp"
#include "kernel/pixel_row.hpp"

namespace wm::cpu {

// A Cross is a table to the schedule, but the kernel takes rows of its first channel.
inline bool is_read_whole(const KernelInput& input) { return input.channels == 0; }

// One field, read row by row. Resampling stretches each tile of a source row once, when the kernel first needs it, and
// keeps the last rows in slots.
class InputRows {
  public:
    void open(const Pass& pass, std::size_t slot, Columns columns);
    // Moves to a row of the grid, and says where it may hold something.
    TileSet seek(int y, const Band& band);
    // Where that row's values are, once a run of them has been prepared.
    void point(SourcePlanes& values);
    RowBelow below();
    void prepare(Columns run);

  private:
    static constexpr int kept_rows = 4;

    struct StretchedRow {
        int y = -1;  // in the field
        TileSet done = 0;
        TileSet occupied = 0;  // of those that are done
    };

    float* plane(int slot, int channel) { return scratch_.data() + (4 * slot + channel) * pitch_; }
    Rows plan() { return {plane(kept_rows + 1, 0), pitch_, grid_.width}; }
    // The column of the grid in which a cell of the field begins, or the nearest.
    int column_at(int cell) const;
    // The tiles of the grid that a row of the field may make other than zero.
    TileSet tiles_reached_from(int source_y) const;
    void stretch_tiles(int slot, TileSet tiles);
    // A row of the field as floats with margins, as far as a run of the grid needs it.
    Rows source_cells(int source_y, Columns run);
    const float* cross_row(int y, int slot);

    CellBuffer* field_ = nullptr;
    int channels_ = 1;
    Access access_ = Access::value;
    int taps_ = 2;  // cells along each axis that one value is made from
    bool is_sparse_ = false;
    bool in_place_ = true;
    bool has_plan_ = false;
    Size grid_;
    Tiling tiling_{1};
    TileSet inner_tiles_ = 0;  // which need no margins, and so are stretched straight from the field
    Columns columns_;
    Mapping across_;
    Mapping down_;

    int y_ = 0;
    Band band_;
    FieldRow row_;
    int rows_to_mix_ = 1;
    std::array<int, kept_rows> slots_{};  // of those rows
    std::array<float, kept_rows> weights_{};

    std::array<StretchedRow, kept_rows> stretched_{};
    std::size_t pitch_ = 0;
    AlignedFloats scratch_;  // four planes for each slot, four for the result, and the plan
    AlignedFloats source_;   // one row of the field, with its margins
};

// All of one pass's inputs, for one worker.
class Inputs {
  public:
    void open(const Pass& pass, Columns columns);
    // Says where the kernel's result may not be zero.
    TileSet seek(int y, const Band& band);
    // Runs the kernel on part of that row, into `results()` or else `pixels()`.
    void run(Columns columns);

    std::array<float*, 4 * max_kernel_outputs>& results() { return row_.results; }
    PixelRow& pixels() { return row_.pixels; }

  private:
    const Kernel* kernel_ = nullptr;
    RowWithPixels row_;
    std::array<InputRows, max_kernel_inputs> inputs_;
};

}  // namespace wm::cpu
