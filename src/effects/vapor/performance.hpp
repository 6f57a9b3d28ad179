// How the automatic pointer plays the glass.
#pragma once

#include "effects/vapor/layout.hpp"

namespace wm::vapor {

// Seconds that fog stays at the top when a key has called it.
inline constexpr float fog_hold = 1.5F;

// In seconds: long enough to wet the passage and then to read it.
float long_breath_time(const Shape& block);

Performance perform(const Layout& layout, const Params& params, const Context& context);

}  // namespace wm::vapor
