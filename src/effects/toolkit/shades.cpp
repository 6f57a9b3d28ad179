#include "effects/toolkit/shades.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry.hpp"

namespace wm {
namespace {

constexpr float most_chroma = 0.21F;

// Warm hues run from magenta through red to yellow.
bool is_warm(float hue) { return hue >= 300.0F || hue < 115.0F; }

float turn_to_light(float hue) {
    if (is_warm(hue)) return std::min(std::remainder(100.0F - hue, 360.0F), 45.0F);
    return std::clamp((hue < 165.0F ? 125.0F : 205.0F) - hue, -45.0F, 45.0F);
}

// The greatest chroma that sRGB can show at this lightness and hue.
float widest_chroma(float lightness, float hue) { return to_oklch(from_oklch({lightness, 0.4F, hue})).chroma; }

}  // namespace

float turn_to_shadow(float hue) {
    return is_warm(hue) ? -std::min(std::fmod(hue + 85.0F, 360.0F), 75.0F) : std::min(280.0F - hue, 75.0F);
}

Colour shade_of(Colour colour, float lightness) {
    const Oklch own = to_oklch(colour);
    if (own.chroma == 0.0F) return from_oklch({lightness, 0.0F, 0.0F});
    const bool is_darker = lightness < own.lightness;
    const float away = std::abs(lightness - own.lightness) / (is_darker ? own.lightness : 1.0F - own.lightness);
    const float hue = own.hue + (is_darker ? turn_to_shadow(own.hue) * away : turn_to_light(own.hue) * away * away);
    // Near white, sRGB has so little room that a faint tint would count as a full colour.
    const float saturation =
        std::min(own.chroma / std::clamp(widest_chroma(own.lightness, own.hue), 0.1F, most_chroma), 1.0F);
    const float room = std::min(0.95F * widest_chroma(lightness, hue), most_chroma);
    return from_oklch({lightness, saturation * room * mix(0.75F, 1.0F, smoothstep(0.2F, 0.5F, lightness)), hue});
}

}  // namespace wm
