// Colour arithmetic. The matrices are those that define Oklab.
#include "core/colour.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/geometry.hpp"
#include "core/linear_light.hpp"

namespace wm {
namespace {

using namespace light;

constexpr Matrix light_to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                 {0.2119034982, 0.6806995451, 0.1073969566},
                                 {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix cones_to_lab{{{0.2104542553, 0.7936177850, -0.0040720468},
                               {1.9779984951, -2.4285922050, 0.4505937099},
                               {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr double radians_per_degree = std::numbers::pi / 180.0;
constexpr double grey_chroma = 1e-4;  // below this, a hue is only rounding

Triple linear_light(Colour colour) { return {decoded(colour.red), decoded(colour.green), decoded(colour.blue)}; }

Triple oklab_of(Colour colour) {
    Triple cones = times(light_to_cones, linear_light(colour));
    for (double& cone : cones) cone = std::cbrt(cone);
    return times(cones_to_lab, cones);
}

bool within_srgb(const Triple& light) {
    constexpr double margin = 1e-5;  // for a colour on the edge that has been through floats
    return std::all_of(light.begin(), light.end(), [](double c) { return c >= -margin && c <= 1.0 + margin; });
}

// Stretches the range 0 to 1 so that `from` lands on `to`, and the ends stay.
float stretched(float value, float from, float to) {
    if (value < from) return value * to / from;
    if (value > from) return 1.0F - (1.0F - value) * (1.0F - to) / (1.0F - from);
    return to;
}

}  // namespace

Oklch to_oklch(Colour colour) {
    const auto [l, a, b] = oklab_of(colour);
    const auto lightness = static_cast<float>(std::clamp(l, 0.0, 1.0));
    const double chroma = std::hypot(a, b);
    if (chroma < grey_chroma) return {lightness, 0.0F, 0.0F};
    const double hue = std::atan2(b, a) / radians_per_degree;
    return {lightness, static_cast<float>(chroma), static_cast<float>(hue < 0.0 ? hue + 360.0 : hue)};
}

Colour from_oklch(Oklch colour) {
    if (colour.lightness <= 0.0F) return rgb(0x000000);
    if (colour.lightness >= 1.0F) return rgb(0xFFFFFF);
    const double angle = colour.hue * radians_per_degree;
    const auto light_at = [&](double chroma) {
        return light_of({colour.lightness, chroma * std::cos(angle), chroma * std::sin(angle)});
    };
    const double wanted = std::clamp(colour.chroma, 0.0F, 1.0F);
    if (within_srgb(light_at(wanted))) return encoded(light_at(wanted));

    double inside = 0.0;
    double outside = wanted;
    for (int step = 0; step < 20; ++step) {
        const double middle = (inside + outside) / 2.0;
        (within_srgb(light_at(middle)) ? inside : outside) = middle;
    }
    return encoded(light_at(inside));
}

Colour mix(Colour a, Colour b, float amount) {
    if (amount == 0.0F) return a;
    if (amount == 1.0F) return b;
    Triple lab = oklab_of(a);
    const Triple other = oklab_of(b);
    for (std::size_t i = 0; i < lab.size(); ++i) lab[i] += (other[i] - lab[i]) * amount;
    Colour mixed = encoded(light_of(lab));
    mixed.alpha = mix(a.alpha, b.alpha, amount);
    return mixed;
}

Colour following(Colour stop, Colour from, Colour to) {
    if (from == to) return stop;
    if (stop == from) return to;
    const Oklch own = to_oklch(stop);
    const Oklch before = to_oklch(from);
    const Oklch after = to_oklch(to);

    // A grey key has no hue to turn or chroma to scale, so its stops take the new colour's.
    Oklch moved{stretched(own.lightness, before.lightness, after.lightness), after.chroma, after.hue};
    if (before.chroma > 0.0F) {
        moved.chroma *= own.chroma / before.chroma;
        moved.hue += own.hue - before.hue;
    }
    Colour colour = from_oklch(moved);
    colour.alpha = stretched(stop.alpha, from.alpha, to.alpha);
    return colour;
}

float luminance(Colour colour) {
    const auto [red, green, blue] = linear_light(colour);
    return static_cast<float>(0.2126 * red + 0.7152 * green + 0.0722 * blue);
}

float contrast(Colour a, Colour b) {
    const float first = luminance(a) + 0.05F;
    const float second = luminance(b) + 0.05F;
    return std::max(first, second) / std::min(first, second);
}

}  // namespace wm
