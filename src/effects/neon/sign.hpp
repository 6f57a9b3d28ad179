// The glass and the fittings of a sign, as a bender would make them for a text. Lengths are canvas units.
#pragma once

#include "effects/toolkit/strokes/strokes.hpp"

namespace wm::neon {

enum class Path : std::uint8_t { centre, outline };

// A place on a tube. Each glyph's glass is one section, which is switched as a whole.
struct Node {
    Vec2 at;
    float radius = 0.0F;
    float span = 0.0F;   // the length of tube that it stands for
    float along = 0.0F;  // from the start of its tube, in radii
    int glyph = 0;
    bool is_last = false;  // of its tube
    bool is_tied = false;  // a wire holds it to its post
};

// A straight piece of something black: painted glass, an electrode's boot or a cable.
struct Fitting {
    Vec2 from;
    Vec2 to;
    float radius = 0.0F;
};

struct Sign {
    std::vector<Node> nodes;
    std::vector<Fitting> fittings;  // from the back to the front
    float radius = 0.0F;            // of the usual tube
    // The share of the letters' width that the tubes neither cover nor outline.
    float bare = 0.0F;
};

// With no path given, a face is outlined where it is too heavy for one tube and large enough for two.
Sign sign_for(const Text& text, std::optional<Path> path, float thickness, Vec2 canvas, std::uint32_t key);

// For each cell on the glass: its offset from the tube's axis in radii, its place in the list of nodes counting from
// 1, and how much of its light shows. The rest are zeros.
std::vector<float4> map_of_tubes(const Sign& sign, Placement cells, float least_radius);
// RGBA bytes: the slope of the surface each way, the nearness to the axis, and the coverage.
std::vector<std::uint8_t> map_of_fittings(const Sign& sign, Placement cells);

}  // namespace wm::neon
