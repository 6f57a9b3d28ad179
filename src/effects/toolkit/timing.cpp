#include "effects/toolkit/timing.hpp"

#include <algorithm>

namespace wm {

double LoopClock::rate(double wanted) const {
    if (ticks == 0 || wanted == 0.0) return wanted;
    return std::copysign(std::max(std::round(std::abs(wanted) * seconds()), 1.0), wanted) / seconds();
}

Vec2 LoopClock::scrolled(double time, Vec2 speed) const {
    if (ticks == 0) return wm::scrolled(time, speed);
    // A circle of more than half the noise's period would meet itself, and lose precision.
    const double turns = std::ceil(seconds() * length(speed) / noise_period);
    const auto radius = static_cast<float>(seconds() / std::max(turns, 1.0) / (2.0 * std::numbers::pi));
    const float turned = angle_at(time, turns / seconds());
    return (speed * std::sin(turned) + Vec2{speed.y, -speed.x} * std::cos(turned)) * radius;
}

TickIndex LoopClock::beat(double time, double per_second) const {
    const auto count = static_cast<TickIndex>(time * rate(per_second) + 1e-3);
    return ticks == 0 ? count : count % std::llround(rate(per_second) * seconds());
}

}  // namespace wm
