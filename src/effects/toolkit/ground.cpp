#include "effects/toolkit/ground.hpp"

#include <algorithm>
#include <vector>

namespace wm {
namespace {

constexpr Colour black = rgb(0x000000);
constexpr Colour white = rgb(0xFFFFFF);
constexpr Size samples{32, 16};
constexpr float ink_contrast = 7.0F;  // what a changed ink aims for, since matter is thinner than solid type
constexpr float accent_contrast = 2.6F;

Colour with_lightness(Colour colour, float lightness) {
    Oklch changed = to_oklch(colour);
    changed.lightness = lightness;
    Colour made = from_oklch(changed);
    made.alpha = colour.alpha;
    return made;
}

// Steps a colour's Oklch lightness from `from` to `to`, and returns the first colour that passes the test, or else the
// last.
template <typename Test>
Colour first_between(Colour colour, float from, float to, const Test& is_enough) {
    constexpr int steps = 32;
    for (int step = 0; step < steps; ++step) {
        const Colour tried = with_lightness(colour, mix(from, to, static_cast<float>(step) / steps));
        if (is_enough(tried)) return tried;
    }
    return with_lightness(colour, to);
}

}  // namespace

std::optional<Ground> Ground::of(Colour colour) {
    if (colour.alpha < 0.5F) return {};
    const float level = luminance(colour);
    return Ground{level, level, level};
}

std::optional<Ground> Ground::of(const Picture& picture, float aspect, Rect part) {
    const Vec2 size = picture.size.extent();
    const Vec2 shown = Vec2{aspect, 1.0F} * std::min(size.x / aspect, size.y);
    std::vector<float> levels;
    for (int row = 0; row < samples.height; ++row) {
        for (int column = 0; column < samples.width; ++column) {
            const Vec2 within = (Size{column, row}.extent() + Vec2{0.5F, 0.5F}) / samples.extent();
            const Vec2 at = (size - shown) * 0.5F + (part.corner() + within * part.extent()) * shown;
            const std::size_t x = std::clamp(static_cast<int>(at.x), 0, picture.size.width - 1);
            const std::size_t y = std::clamp(static_cast<int>(at.y), 0, picture.size.height - 1);
            const std::uint8_t* pixel = &picture.rgba[4 * (y * picture.size.width + x)];
            const float alpha = pixel[3];
            if (alpha >= 128.0F) levels.push_back(luminance({pixel[0] / alpha, pixel[1] / alpha, pixel[2] / alpha}));
        }
    }
    if (2 * levels.size() < samples.area()) return {};
    std::ranges::sort(levels);
    const std::size_t tenth = levels.size() / 10;
    return Ground{levels[tenth], levels[levels.size() / 2], levels[levels.size() - 1 - tenth]};
}

float Ground::contrast_with(Colour colour) const {
    const float own = luminance(colour);
    const float nearest = std::clamp(own, darkest, lightest);
    return (std::max(own, nearest) + 0.05F) / (std::min(own, nearest) + 0.05F);
}

bool Ground::is_light() const { return contrast_with(black) > contrast_with(white); }

Colour Ground::legible_ink(Colour ink) const {
    if (contrast_with(ink) >= text_contrast) return ink;
    const auto is_enough = [&](Colour tried) { return contrast_with(tried) >= ink_contrast; };
    const float own = to_oklch(ink).lightness;
    return is_light() ? first_between(ink, std::min(own, 0.26F), 0.13F, is_enough)
                      : first_between(ink, std::max(own, 0.93F), 1.0F, is_enough);
}

Colour Ground::legible_accent(Colour accent, Colour ink) const {
    const Ground usual{median, median, median};
    const auto is_enough = [&](Colour tried) { return usual.contrast_with(tried) >= accent_contrast; };
    if (is_enough(accent)) return accent;
    // Beyond a lightness of 0.3 or 0.92 a colour has hardly any hue left.
    return first_between(accent, to_oklch(accent).lightness, luminance(ink) < median ? 0.3F : 0.92F, is_enough);
}

std::optional<Colour> Ground::panel_under(Colour ink) const {
    if (contrast_with(ink) >= text_contrast) return {};
    return contrast(ink, black) > contrast(ink, white) ? black : white;
}

}  // namespace wm
