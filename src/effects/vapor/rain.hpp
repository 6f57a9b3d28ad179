// The rain that already lies on the pane.
#pragma once

#include "effects/vapor/drips.hpp"

namespace wm::vapor {

// The radius of a running drop of rain.
inline float rain_radius(const Context& context) { return 0.0075F * std::min(std::sqrt(context.extent.x), 1.0F); }

// Drops of many sizes, and the trails of those that have run. `rain` is the parameter.
std::vector<DripPiece> fallen_rain(const Context& context, float rain);

}  // namespace wm::vapor
