// How the automatic pointer plays the field.
#pragma once

#include "effects/vortex/words.hpp"

namespace wm::vortex {

Performance perform(std::span<const Passage> passages, const Params& params, const Context& context);

}  // namespace wm::vortex
