// Time in the forms that kernels can take for weeks on end.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include "core/geometry.hpp"
#include "core/time.hpp"

namespace wm {

// simplex() in kernel/noise.glsl repeats at this distance.
inline constexpr double noise_period = 204.8;

// How far noise has scrolled, at a speed in its own units a second.
inline Vec2 scrolled(double seconds, Vec2 speed) {
    return Vec2{phase(seconds, speed.x / noise_period), phase(seconds, speed.y / noise_period)} *
           static_cast<float>(noise_period);
}

// In radians, for something that turns `rate` times a second.
inline float angle_at(double seconds, double rate) { return 2.0F * std::numbers::pi_v<float> * phase(seconds, rate); }

// The tick of something that has not happened.
inline constexpr TickIndex long_ago = std::numeric_limits<TickIndex>::min() / 2;

inline float seconds_since(TickIndex then, double now) { return static_cast<float>(now - seconds_at(then)); }

// The share that is left after one tick of decay at `rate` a second.
inline float kept_per_tick(float rate) { return std::exp(-rate * tick_seconds); }

}  // namespace wm
