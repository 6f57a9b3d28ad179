// Chooses the places in a text from which ribbons stream.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm {

// Where a ribbon starts. It is kept as a place in its glyph, so that it follows the glyph when the layout changes.
struct Root {
    int glyph = 0;
    Vec2 within;  // in fractions of the glyph's bounds
};

// Roots that are spread evenly through the letters' strokes.
std::vector<Root> roots_inside(const Text& text, const Surroundings& round, int count, std::uint32_t key);
// Roots just inside the letters' edges, mostly on edges that face the way that matter goes: -1 for up and 1 for down.
std::vector<Root> roots_on_edges(const Text& text, const Surroundings& round, float way, int count, std::uint32_t key);

}  // namespace wm
