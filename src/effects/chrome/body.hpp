// The letters as a body of liquid, and the drops into which that divides.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm::chrome {

struct Drop {
    Vec2 home;  // its resting position, inside a letter
    Vec2 lip;   // the lower edge of the ink under it, from which it drips
    float radius = 0.0F;
    int glyph = 0;
    std::uint32_t random = 0;
};

struct Liquid {
    // About half the width of a stroke, in canvas units. The inflation is measured in squares of this length, so it is
    // about 0.5 along the middle of a stroke.
    float unit = 0.0F;
    Field inflation;
    float peak = 0.0F;    // the inflation's largest value
    float volume = 0.0F;  // the letters' volume in cubic canvas units, which is also the total of their drops
    std::vector<Drop> drops{};
};

// Inflates the text and divides it into drops. Thin strokes are thickened toward a width at which they look liquid,
// which `plumpness` scales.
Liquid liquid_of(const Moment& moment, const Surroundings& round, float plumpness);

}  // namespace wm::chrome
