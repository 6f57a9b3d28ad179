// The timing of a passage, and how the automatic pointer plays it.
#pragma once

#include "effects/sidechain/params.hpp"
#include "effects/sidechain/rigging.hpp"

namespace wm::sidechain {

// Seconds from the title card's end: the type has turned to particles, the chain hangs, and the drum may begin.
inline constexpr float wiped_by = 0.45F;
inline constexpr float hung_by = 0.95F;
inline constexpr float drum_from = 1.2F;

inline constexpr float arriving_time = 0.45F;  // of a later passage

// Automatic kicks a second: none under the user's music, and a whole number to a loop.
double tempo_of(const Params& params, const Context& context);

// These two are before any haste. For which the title card stays, unless it waits.
double title_time(const Params& params);
// For which a passage stays flat.
double time_held(const Shape& shape, const Params& params);

Performance perform(std::span<const Rigging> passages, const Params& params, const Context& context);

}  // namespace wm::sidechain
