// The letters as a body of liquid, and the drops into which that divides.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm::chrome {

struct Drop {
    Vec2 home;  // within a letter
    Vec2 lip;   // the lower edge of the ink under it, from which it drips
    float radius = 0.0F;
    int glyph = 0;
    std::uint32_t random = 0;
};

struct Liquid {
    // In canvas units: half the width of a stroke, by which the inflation is measured, so that a stroke's is about 0.5.
    float unit = 0.0F;
    Field inflation;
    float peak = 0.0F;    // its largest value
    float volume = 0.0F;  // in cubic canvas units, of the letters and equally of all their drops
    std::vector<Drop> drops{};
};

// Thin strokes swell toward `plumpness` times a width at which they look liquid.
Liquid liquid_of(const Moment& moment, const Surroundings& round, float plumpness);

}  // namespace wm::chrome
