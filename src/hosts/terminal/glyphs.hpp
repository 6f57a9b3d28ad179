// The characters that pictures and words are printed with.
#pragma once

#include <array>
#include <string_view>

#include "hosts/terminal/cell.hpp"

namespace wm::terminal {

struct Blocks {
    std::array<TerminalGlyph, 16> quadrants;  // by their bits: top left, top right, bottom left, bottom right
    std::array<TerminalGlyph, 8> lower;       // indexed by the eighths that are filled, from the bottom
    TerminalGlyph top_edge;
    std::array<TerminalGlyph, 4> left;       // indexed by the quarters that are filled, from the left
    std::array<TerminalGlyph, 256> braille;  // by their dots: 4 rows of 2 bits, from the top left
    std::array<TerminalGlyph, 3> shades;     // a quarter, a half and three quarters filled

    const TerminalGlyph* blank() const { return &quadrants.front(); }
    const TerminalGlyph* full() const { return &quadrants.back(); }
};

const Blocks& blocks();

// The glyph for one cluster of valid UTF-8, without its control characters. Its width is the most cells that any
// terminal gives the cluster.
const TerminalGlyph& letter(std::string_view cluster);

// The clusters of a text, in lines of at most `columns` cells. Lines break between words where they can.
std::vector<std::vector<const TerminalGlyph*>> wrapped(std::string_view text, int columns);

int width_of(const std::vector<const TerminalGlyph*>& line);

}  // namespace wm::terminal
