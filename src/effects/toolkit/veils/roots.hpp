// Chooses the places in a text from which ribbons stream.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm {

// It is kept as a place in its glyph, so that it goes with that when the text is set anew.
struct Root {
    int glyph = 0;
    Vec2 within;  // the glyph's ink, from 0 to 1
};

// Evenly through the strokes.
std::vector<Root> roots_inside(const Text& text, const Surroundings& round, int count, std::uint32_t key);
// Just inside the edges, and mostly those that face the way that matter goes: -1 for up and 1 for down.
std::vector<Root> roots_on_edges(const Text& text, const Surroundings& round, float way, int count, std::uint32_t key);

}  // namespace wm
