// Hands a kernel its inputs as rows of floats on its own grid, whatever their size, area and format.
#pragma once

#include <array>

#include "device/cpu/row_ops.hpp"
#include "kernel/pixel_row.hpp"

namespace wm::cpu {

// Whether the kernel gets this input as a whole Table. A Cross is scheduled like a table, but is not read whole: the
// kernel gets rows of its first channel.
inline bool is_read_whole(const KernelInput& input) { return input.channels == 0; }

// One input field, read row by row. To resample it, each tile of a source row is stretched to the grid's width once,
// when the kernel first needs it. The last few stretched rows are cached in slots.
class InputRows {
  public:
    void open(const Pass& pass, std::size_t slot, Columns columns);
    // Moves to a row of the grid. For a sparse input, the result is the tiles of that row that may be non-zero.
    TileSet seek(int y, const Band& band);
    // Points `values` at the current row's planes. A run of them is valid once `prepare` has been called for it.
    void point(SourcePlanes& values);
    RowBelow below();
    void prepare(Columns run);

  private:
    static constexpr int kept_rows = 4;

    struct StretchedRow {
        int y = -1;  // the row's index in the field
        TileSet done = 0;
        TileSet occupied = 0;  // the tiles in `done` that are not all zero
    };

    float* plane(int slot, int channel) { return scratch_.data() + (4 * slot + channel) * pitch_; }
    Rows plan() { return {plane(kept_rows + 1, 0), pitch_, grid_.width}; }
    // The column of the grid in which a cell of the field begins, clamped to the grid.
    int column_at(int cell) const;
    // The tiles of the grid that a row of the field may make non-zero.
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
    TileSet inner_tiles_ = 0;  // tiles far from the edges, which are stretched without copying the source row
    Columns columns_;
    Mapping across_;
    Mapping down_;

    int y_ = 0;
    Band band_;
    FieldRow row_;
    int rows_to_mix_ = 1;
    std::array<int, kept_rows> slots_{};  // the slots that hold the rows to mix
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
    // Moves every input to a row, and returns the tiles in which the kernel's result may be non-zero.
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
