// For terminals with fewer colours than the picture.
#pragma once

#include "hosts/terminal/display.hpp"

namespace wm::terminal {

struct PaletteEntry {
    int index = 0;
    Rgb colour;
};

// Searches only the colour cube and the greys. The first 16 entries are the user's theme, and could be anything.
PaletteEntry nearest_in_palette(Rgb colour);

// Changes the cells to colours that such a terminal can show.
void reduce_colours(Colours colours, TerminalCells& cells);

}  // namespace wm::terminal
