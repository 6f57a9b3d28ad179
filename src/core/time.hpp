// The fixed tick. Tick n takes the simulation from n/60 s to (n + 1)/60 s.
#pragma once

#include <cmath>
#include <cstdint>

namespace wm {

using TickIndex = std::int64_t;

inline constexpr double ticks_per_second = 60.0;
inline constexpr float tick_seconds = 1.0F / 60.0F;

constexpr double seconds_at(TickIndex tick) { return static_cast<double>(tick) / ticks_per_second; }

// How many ticks must have run to reach this time, which is also the first tick that starts at or after it.
// The margin absorbs the rounding in times such as frame / fps.
inline TickIndex ticks_until(double seconds) {
    return static_cast<TickIndex>(std::ceil(seconds * ticks_per_second - 1e-6));
}

// The place, 0 to 1, in a cycle that repeats `rate` times a second. It wraps in double precision, so it stays
// exact for weeks.
inline float phase(double seconds, double rate) {
    const double cycles = seconds * rate;
    return static_cast<float>(cycles - std::floor(cycles));
}

}  // namespace wm
