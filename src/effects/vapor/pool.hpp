// The shape that water takes when it fills the letters.
#pragma once

#include "effects/vapor/beads.hpp"

namespace wm::vapor {

// Half the width of a usual stroke. Water cannot heap up much higher than this, however broad the shape that it fills.
inline float pool_depth(const Beading& beading) { return std::clamp(0.5F * beading.width, 0.0008F, 0.035F); }

// The frequency, per canvas unit, of the noise that decides which patches of a letter pool and thaw first.
inline float patch_frequency(const Beading& beading) { return std::min(0.22F / pool_depth(beading), 120.0F); }

// The level of the water on these cells: negative outside it, 0 on its edge, and up to 1 where it is deepest. It keeps
// to the letters' own outline at a `freedom` of 0. At 1 it rounds their corners, sags, and hangs from their ledges.
Field pool_levels(const Moment& m, const Beading& beading, Placement cells, float freedom);

}  // namespace wm::vapor
