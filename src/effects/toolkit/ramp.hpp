// Gradients of colour.
#pragma once

#include <span>

#include "device/device.hpp"

namespace wm {

struct RampStop {
    float place = 0.0F;  // rising from 0 to 1
    Colour colour;
};

// The colour at a place on a gradient, interpolated in Oklab between the stops on either side.
Colour colour_on(std::span<const RampStop> stops, float place);

// A table for ramp(), from premultiplied colours.
Field ramp_of(Device& device, std::span<const float4> colours);

}  // namespace wm
