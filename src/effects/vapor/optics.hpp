// The colour and the light of the water, as they suit the text and what lies behind it.
#pragma once

#include "effects/vapor/beads.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {

// Whether letters stand out by being lighter than the glass. Otherwise they are darker.
inline bool has_bright_water(const Params& params) { return params.glow > 0.5F; }

// Whether the letters are to be of the user's ink, or of their own colours.
bool is_branded(const Canvas& c, const Params& params);
// The `glow` parameter, or zero in an overlay on a background that is not dark.
float glow_of(const Canvas& c, const Params& params);
// The share of a letter's colour that is its ink, and not the view. It is below zero where letters are clear glass.
float tint_of(const Canvas& c, const Params& params);

// The optics of water that has no ink in it.
Optics clear_optics(const Context& context, const Params& params, float glow);
Optics letter_optics(const Canvas& c, const Params& params, const Beading& beading);

}  // namespace wm::vapor
