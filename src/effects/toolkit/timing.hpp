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

// Time as a loop has it: whatever is taken through here is the same in every lap. With no loop it changes nothing.
struct LoopClock {
    TickIndex ticks = 0;  // zero for no loop

    double seconds() const { return seconds_at(ticks); }
    // For random numbers, and for what happens every so many ticks.
    TickIndex within(TickIndex tick) const { return ticks == 0 ? tick : tick % ticks; }
    bool begins(TickIndex tick) const { return ticks != 0 && tick % ticks == 0; }
    // The nearest rate that makes whole cycles, and at least one.
    double rate(double wanted) const;
    float angle(double time, double per_second) const { return angle_at(time, rate(per_second)); }
    // In a loop the noise goes round a circle at that speed, and so never stops or turns back.
    Vec2 scrolled(double time, Vec2 speed) const;
    // The number of the last of some even beats, such as new grains of film.
    TickIndex beat(double time, double per_second) const;
};

// The tick of something that has not happened.
inline constexpr TickIndex long_ago = std::numeric_limits<TickIndex>::min() / 2;

inline float seconds_since(TickIndex then, double now) { return static_cast<float>(now - seconds_at(then)); }

// The share that is left after one tick of decay at `rate` a second.
inline float kept_per_tick(float rate) { return std::exp(-rate * tick_seconds); }

}  // namespace wm
