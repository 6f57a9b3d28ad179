// Chooses for each cell the glyph and the two colours that look most like its pixels.
#pragma once

#include "hosts/terminal/cell_picture.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// The two numbers of pixels per cell that fit_blocks accepts. The finer one places an edge to an eighth of a row, at
// four times the cost.
inline constexpr Size coarse_samples{2, 4};
inline constexpr Size fine_samples{4, 8};

// `cells` hold the result for the previous frame, `before`, and are kept where the pixels have not changed. `before`
// may be empty.
void fit_blocks(const CellPicture& frame, const Picture& before, const Display& display, TerminalCells& cells);

}  // namespace wm::terminal
