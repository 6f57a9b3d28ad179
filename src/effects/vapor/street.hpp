// The street that is seen through the window when the user gives no background.
#pragma once

#include "effects/vapor/params.hpp"

namespace wm::vapor {

// An opaque picture of the whole canvas, in a scratch field of this size. `defocus` is on that parameter's scale.
Field& paint_street(const Context& context, const Params& params, float defocus, Size cells);

// Lays the lights of moving cars over the dry pane.
void draw_traffic(const Canvas& c, const Params& params);

// The linear light of a lamp.
float3 light_of(Colour colour, float power = 1.0F);

// The colour of the street's cool lamps.
Colour cool_colour_of(const Params& params);

}  // namespace wm::vapor
