// Colours as CSS has them: sRGB, 0 to 1, with straight alpha.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wm {

struct Colour {
    float red = 0.0F;
    float green = 0.0F;
    float blue = 0.0F;
    float alpha = 1.0F;

    bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(unsigned hex) {
    return {static_cast<float>((hex >> 16U) & 255U) / 255.0F, static_cast<float>((hex >> 8U) & 255U) / 255.0F,
            static_cast<float>(hex & 255U) / 255.0F};
}

constexpr Colour faded(Colour colour, float opacity) {
    return {colour.red, colour.green, colour.blue, colour.alpha * opacity};
}

// Lightness 0 to 1, chroma 0 to about 0.35, hue in degrees. Palettes are derived here, where steps look even.
struct Oklch {
    float lightness = 0.0F;
    float chroma = 0.0F;
    float hue = 0.0F;
};

Oklch to_oklch(Colour colour);
// A colour outside sRGB is brought inside by lowering its chroma, so it keeps its hue and lightness.
Colour from_oklch(Oklch colour);
// Mixes in Oklab. Alpha is mixed linearly.
Colour mix(Colour a, Colour b, float amount);
// Changes the palette colour `stop` in the way that turns `from` into `to`, so that a palette follows its key colour.
// The result is exactly `stop` if `from` equals `to`, and is grey if `to` is grey.
Colour following(Colour stop, Colour from, Colour to);

// WCAG 2 relative luminance, and the contrast ratio from 1 to 21.
float luminance(Colour colour);
float contrast(Colour a, Colour b);

// Reads a hex colour, a colour's name, or any function of CSS Color 4 whose arguments are plain numbers.
std::optional<Colour> parse_colour(std::string_view text);
// #rrggbb, or #rrggbbaa when it is not opaque.
std::string format_colour(Colour colour);
// The names that parse_colour knows, with "transparent".
std::vector<std::string_view> colour_names();

}  // namespace wm
