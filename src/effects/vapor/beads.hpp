// Where beads, the drops that stay still, can form: packed into the letters, and strewn as mist round them. The places
// never change; the moisture decides which beads are there, and how full.
#pragma once

#include "effects/vapor/params.hpp"

namespace wm::vapor {

struct Beading {
    Placement grid;             // of `depths`
    std::vector<float> depths;  // distances inside the letters' outline, in canvas units; negative outside
    float width = 0.0F;         // the letters' mean thickness
    float stroke = 0.0F;        // the thickness that their beads are sized for, which may be less
    float tightness = 0.0F;     // 1 where the gaps between strokes are narrower than the strokes
    float drip_radius = 0.0F;
    Instances instances;           // the beads of the letters, and then those of the mist
    std::size_t letter_count = 0;  // how many of the beads belong to the letters
    std::vector<Vec2> ledges;      // low points of letters, where water gathers

    // How far a drip can run from here before it would spoil a letter.
    float room_below(Vec2 place) const;
};

// Whether a sharp outline matters more than large drops, as it does for a logo or a title.
inline bool is_crisp(const Moment& m) { return m.is_timed || m.text.has_logo; }

// At low detail, what costs the most and shows the least is left out.
inline bool is_coarse(const Context& context) { return context.fineness < 1.0F; }

// Drops lie in clusters. This is their density from -1 to 1, in patches that are about 3 units across.
inline float shoals(Vec2 at) {
    return std::sin(at.x + 1.5F * std::sin(at.y)) * std::sin(at.y + 1.5F * std::sin(0.7F * at.x));
}

// Places the beads within the clip's area.
Beading place_beads(const Moment& m, float drop_size);

}  // namespace wm::vapor
