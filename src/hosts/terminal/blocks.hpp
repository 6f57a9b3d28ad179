// Chooses for each cell the glyph and the two colours that look most like its pixels.
#pragma once

#include "hosts/terminal/display.hpp"
#include "hosts/terminal/sheet.hpp"

namespace wm::terminal {

// The pixels to a cell that can be fitted. The finer place an edge to an eighth of a row, at four times the cost.
inline constexpr Size coarse_samples{2, 4};
inline constexpr Size fine_samples{4, 8};

// `cells` are those of `before`, and stay as they are where the pixels have not changed. It may be empty.
void fit_blocks(const Sheet& sheet, const Picture& before, const Display& display, Cells& cells);

}  // namespace wm::terminal
