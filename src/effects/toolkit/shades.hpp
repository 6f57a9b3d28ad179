// Lighter and darker colours that belong with a brand's. Their hues turn as those of glowing things do, toward violet
// in the shadows and toward yellow or cyan in the lights, since one hue alone looks flat and darkens to mud.
#pragma once

#include "core/colour.hpp"

namespace wm {

// Degrees of Oklch hue from this one to that of its darkest shade.
float turn_to_shadow(float hue);

// The shade of the colour that has this Oklch lightness. Shades of a grey stay grey.
Colour shade_of(Colour colour, float lightness);

}  // namespace wm
