// The colours of the fourth dimension, which all follow from the ink, the accent and the cool colour.
#pragma once

#include "effects/sidechain/kernels.hpp"
#include "effects/sidechain/params.hpp"

namespace wm::sidechain {

Palette palette_of(const Params& params, const Context& context);

// The colour of the slice at this place along W, from -1 at the cool end to 1 at the warm end.
float3 colour_along(const Palette& hues, float along);

// Whether the ground is light. If so, lines and glows are drawn like printing inks, which take light away.
bool is_printed(const Params& params, const Context& context);

inline float4 joined(float3 colour, float last) { return {colour.x, colour.y, colour.z, last}; }
inline float3 scaled(float3 colour, float factor) { return {colour.x * factor, colour.y * factor, colour.z * factor}; }
inline float3 blended(float3 from, float3 to, float share) {
    return {mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share)};
}

}  // namespace wm::sidechain
