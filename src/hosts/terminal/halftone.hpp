// Pictures of more ink for more light: for a terminal with no colours, and in braille alone.
#pragma once

#include "hosts/terminal/display.hpp"
#include "hosts/terminal/sheet.hpp"

namespace wm::terminal {

// The sheet has a whole number of pixels to each dot.
void fit_halftone(const Sheet& sheet, const Display& display, Cells& cells);

}  // namespace wm::terminal
