#include "effects/toolkit/spring.hpp"

#include <numbers>

#include "core/time.hpp"

namespace wm {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float most_damping = 0.98F;

// The displacement and speed of a spring that is let go from a displacement of 1. `angle` is the time since then,
// multiplied by the undamped angular frequency.
Vec2 released(float angle, float damping) {
    const float ringing = std::sqrt(1.0F - damping * damping);
    const float swing = std::sin(ringing * angle) / ringing;
    return Vec2{std::cos(ringing * angle) + damping * swing, -swing} * std::exp(-damping * angle);
}

// Reduces the overshoot of a quick move. A bounce needs about five frames at 30 a second, or it looks like a flicker.
float visible(float overshoot, double seconds) {
    return overshoot * smoothstep(0.08F, 0.3F, static_cast<float>(seconds));
}

}  // namespace

void Spring::step(Mass& mass, Vec2 rest) const {
    const float rate = 2.0F * pi * frequency;
    const auto [kept, gained] = released(rate * tick_seconds, damping);
    const Vec2 away = mass.place - rest;
    const Vec2 speed = mass.velocity / rate;
    mass = {rest + away * kept - speed * gained, (away * gained + speed * (kept + 2.0F * damping * gained)) * rate};
    if (length(away) + length(speed) < 1e-4F) mass = {rest};
}

void Spring::throw_by(Mass& mass, Vec2 distance) const {
    const float peak = std::exp(-damping * std::acos(damping) / std::sqrt(1.0F - damping * damping));
    mass.velocity = mass.velocity + distance * (2.0F * pi * frequency / peak);
}

Vec2 settling(float part, float overshoot, double seconds) {
    if (part >= 1.0F) return {};
    // The first overshoot of a damped spring is exp(-pi z / sqrt(1 - z^2)).
    const float folds = -std::log(std::max(visible(overshoot, seconds), 1e-9F));
    const float damping = std::min(folds / std::hypot(pi, folds), most_damping);
    // The swing has died down to under a hundredth by the time that the smoothstep begins to fade it out.
    const float angle = mix(4.4F, 8.0F, damping * damping) / damping * part;
    return released(angle, damping) * smoothstep(1.0F, 0.75F, part);
}

Vec2 departing(float part, float overshoot, double seconds) {
    // A wind-up of 1.7 gives the usual "back" easing, which first goes a tenth of the way backward. A larger one would
    // leave too little time for the move itself.
    const float wind_up = 1.7F * std::min(visible(overshoot, seconds) / 0.25F, 1.0F);
    const float speed = part * (3.0F * (1.0F + wind_up) * part - 2.0F * wind_up) / (3.0F + wind_up);
    return {part * part * ((1.0F + wind_up) * part - wind_up), 0.6F * speed};
}

}  // namespace wm
