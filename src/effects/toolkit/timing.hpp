// Forms of time that keep their precision in a kernel's floats, even after weeks of play.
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

// The angle in radians, at this time, of something that turns `rate` times a second.
inline float angle_at(double seconds, double rate) { return 2.0F * std::numbers::pi_v<float> * phase(seconds, rate); }

// Makes time periodic: whatever is computed through it is the same in every lap. With no loop it changes nothing.
struct LoopClock {
    TickIndex ticks = 0;  // zero for no loop

    double seconds() const { return seconds_at(ticks); }
    // The tick within the lap. Use it for random numbers, and for what happens every so many ticks.
    TickIndex within(TickIndex tick) const { return ticks == 0 ? tick : tick % ticks; }
    bool begins(TickIndex tick) const { return ticks != 0 && tick % ticks == 0; }
    // The rate nearest to `wanted` that makes a whole number of cycles in a lap, and at least one.
    double rate(double wanted) const;
    float angle(double time, double per_second) const { return angle_at(time, rate(per_second)); }
    // How far noise has scrolled. In a loop it goes round a circle at that speed, and so never stops or turns back.
    Vec2 scrolled(double time, Vec2 speed) const;
    // How many evenly spaced events have happened by this time, such as changes of film grain.
    TickIndex beat(double time, double per_second) const;
};

// A tick far in the past, which stands for the time of something that has not happened.
inline constexpr TickIndex long_ago = std::numeric_limits<TickIndex>::min() / 2;

inline float seconds_since(TickIndex then, double now) { return static_cast<float>(now - seconds_at(then)); }

// The share that is left after one tick of decay at `rate` a second.
inline float kept_per_tick(float rate) { return std::exp(-rate * tick_seconds); }

}  // namespace wm
