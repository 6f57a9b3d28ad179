// A conic gradient, which Cairo lacks.
#pragma once

#include <cairo.h>

#include <span>

#include "core/colour.hpp"
#include "core/geometry.hpp"

namespace wm {

struct GradientStop {
    float offset = 0.0F;
    Colour colour;
};

// Offsets are turns from `start`, an angle in radians from the x axis toward the y axis. There is at least one stop,
// and they are in order. The caller owns the pattern, which reaches `radius` from the centre.
cairo_pattern_t* conic_gradient(std::span<const GradientStop> stops, Vec2 centre, double radius, double start);

}  // namespace wm
