// The colours that follow from Dissolution's parameters.
#pragma once

#include "effects/dissolution/kernels.hpp"
#include "effects/dissolution/params.hpp"

namespace wm::dissolution {

inline constexpr Colour usual_ink = rgb(0xC7D9D9);
inline constexpr Colour usual_cool = rgb(0x9CCBDA);

// Saturates a colour, as faint light does. The strongest channel is kept, and the ratio of each other channel to it is
// raised to `power`.
Colour deepened(Colour colour, float power);

Colour peak_of(const Params& params, const Context& context);
Colour cool_of(const Params& params);
// The colour ramp, which runs from cold matter, through a dull ember and the accent, to the peak colour.
Ramp ramp_of(const Params& params, const Context& context);

}  // namespace wm::dissolution
