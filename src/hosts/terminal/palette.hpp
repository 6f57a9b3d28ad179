// For terminals with fewer colours than the picture.
#pragma once

#include "hosts/terminal/display.hpp"

namespace wm::terminal {

struct PaletteEntry {
    int index = 0;
    Rgb colour;
};

// Of the cube and the greys. The first 16 are the user's theme, and could be anything.
PaletteEntry nearest_in_palette(Rgb colour);

// Leaves only what such a terminal can show.
void reduce_colours(Colours colours, TerminalCells& cells);

}  // namespace wm::terminal
