// Halftone pictures, in which a brighter place gets more dots. They serve a terminal with no colours, and the braille
// mode.
#pragma once

#include "hosts/terminal/cell_picture.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// The frame has a whole number of pixels to each dot.
void fit_halftone(const CellPicture& frame, const Display& display, TerminalCells& cells);

}  // namespace wm::terminal
