// The characters that pictures and words are printed with.
#pragma once

#include <array>
#include <string_view>

#include "hosts/terminal/cell.hpp"

namespace wm::terminal {

struct Blocks {
    std::array<Glyph, 16> quadrants;  // by their bits: top left, top right, bottom left, bottom right
    std::array<Glyph, 8> lower;       // by eighths
    Glyph top_edge;
    std::array<Glyph, 4> left;       // by quarters
    std::array<Glyph, 256> braille;  // by their dots: 4 rows of 2 bits, from the top left
    std::array<Glyph, 3> shades;     // by quarters, less one

    const Glyph* blank() const { return &quadrants.front(); }
    const Glyph* full() const { return &quadrants.back(); }
};

const Blocks& blocks();

// One cluster of valid UTF-8, as wide as the most cells that any terminal gives it. Controls are left out of it.
const Glyph& letter(std::string_view cluster);

// The clusters of a text, in lines of at most `columns` cells. Lines break between words where they can.
std::vector<std::vector<const Glyph*>> wrapped(std::string_view text, int columns);

int width_of(const std::vector<const Glyph*>& line);

}  // namespace wm::terminal
