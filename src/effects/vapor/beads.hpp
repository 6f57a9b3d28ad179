// Where drops form: packed into the letters, and strewn as mist round them. The places never change; the moisture
// decides which are there, and how full.
#pragma once

#include "effects/vapor/layout.hpp"

namespace wm::vapor {

// As the kernels in water.glsl read it.
struct Bead {
    Vec2 centre;
    float radius = 0.0F;  // when full
    float birth = 0.0F;   // the wetness at which it appears; below zero it is on dry glass too

    // A droplet that a larger neighbour swallows slides by `slide` and vanishes, from the wetness `swallowed` on.
    Vec2 slide{};
    float swallowed = 2.0F;
    float weight = 1.0F;  // less for the lobes that make up one drop
};

struct Beading {
    Size size;                  // of `depths`, which covers the canvas
    Vec2 pixel;                 // one cell of it
    std::vector<float> depths;  // within the letters, in canvas units; negative outside them
    float stroke = 0.0F;        // the letters' mean thickness
    float drip_radius = 0.0F;
    std::vector<Bead> beads;       // those of the letters, and then those of the mist
    std::size_t letter_count = 0;  // of the beads
    std::vector<Vec2> ledges;      // low points of letters, where water gathers

    // How far a drip can run from here before it would spoil a letter.
    float room_below(Vec2 place) const;
};

Beading place_beads(const Layout& layout, float drop_size, std::uint32_t seed, float fineness = 1.0F);

}  // namespace wm::vapor
