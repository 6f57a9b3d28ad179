// Vapor's own view from the window.
#pragma once

#include "effects/vapor/params.hpp"

namespace wm::vapor {

Colour sky_colour(const Params& params);

// Small, since nothing in it is sharp.
Field paint_street(Context& context, const Params& params);

}  // namespace wm::vapor
