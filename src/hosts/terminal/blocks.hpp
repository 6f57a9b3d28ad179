// Chooses for each cell the glyph and the two colours that look most like its pixels.
#pragma once

#include "hosts/terminal/cell_picture.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// The pixels to a cell that can be fitted. The finer place an edge to an eighth of a row, at four times the cost.
inline constexpr Size coarse_samples{2, 4};
inline constexpr Size fine_samples{4, 8};

// `cells` are those of `before`, and stay as they are where the pixels have not changed. It may be empty.
void fit_blocks(const CellPicture& frame, const Picture& before, const Display& display, TerminalCells& cells);

}  // namespace wm::terminal
