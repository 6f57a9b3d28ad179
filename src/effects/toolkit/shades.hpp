// Lighter and darker shades of a brand's colour. Their hues turn as those of glowing things do, toward violet in the
// shadows and toward yellow or cyan in the highlights. Shades of a single hue would look flat, and muddy when dark.
#pragma once

#include "core/colour.hpp"

namespace wm {

// The degrees by which this Oklch hue turns on the way to its darkest shade.
float turn_to_shadow(float hue);

// The shade of the colour that has this Oklch lightness. Shades of a grey stay grey.
Colour shade_of(Colour colour, float lightness);

}  // namespace wm
