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
    float along = 0.0F;  // the distance from the start of its tube, in radii
    int glyph = 0;
    bool is_last = false;  // true for the last node of a tube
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

// If no path is given, a word is outlined if it is too heavy for one tube and large enough for two.
Sign sign_for(const Text& text, std::optional<Path> path, float thickness, Vec2 canvas, std::uint32_t key);

// For each cell on the glass: its offset from the tube's axis in radii (x and y), the number of its node counting from
// 1, plus the fraction of the way to the next node (z), and the share of its light that is not hidden by a tie or a
// crossing tube (w). Cells off the glass are zero.
std::vector<float4> map_of_tubes(const Sign& sign, Placement cells, float least_radius);
// Four bytes for each cell: the x and y of the fitting's normal, mapped to 0 to 1, the nearness to its axis, and the
// coverage.
std::vector<std::uint8_t> map_of_fittings(const Sign& sign, Placement cells);

}  // namespace wm::neon
