// Colours as CSS spells them. As in a browser they keep 8 bits a channel, so writing one down loses nothing.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/ascii.hpp"
#include "core/colour.hpp"
#include "core/decimal.hpp"
#include "core/named_colours.hpp"

namespace wm {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view hex_digits = "0123456789abcdef";

unsigned to_byte(double channel) { return static_cast<unsigned>(std::lround(std::clamp(channel, 0.0, 1.0) * 255.0)); }
float in_8_bits(double channel) { return static_cast<float>(to_byte(channel)) / 255.0F; }

std::optional<Colour> from_hex(std::string_view digits) {
    const std::size_t count = digits.size();
    if (count != 3 && count != 4 && count != 6 && count != 8) return {};
    if (digits.find_first_not_of(hex_digits) != std::string_view::npos) return {};
    const std::size_t each = count <= 4 ? 1 : 2;
    std::array<float, 4> channels{0.0F, 0.0F, 0.0F, 1.0F};
    for (std::size_t i = 0; i < count / each; ++i) {
        const std::string_view pair = digits.substr(i * each, each);
        channels[i] = static_cast<float>(hex_digits.find(pair.front()) * 16 + hex_digits.find(pair.back())) / 255.0F;
    }
    return Colour{channels[0], channels[1], channels[2], channels[3]};
}

// A percentage, or a number from 0 to `full`, as 0 to 1. Where CSS would clamp, this refuses.
std::optional<double> share(std::string_view word, double full) {
    if (word.ends_with('%')) {
        word.remove_suffix(1);
        full = 100.0;
    }
    const auto number = parse_number(word);
    if (!number || *number < 0.0 || *number > full) return {};
    return *number / full;
}

// An angle as 0 to 1 of a turn.
std::optional<double> turns(std::string_view word) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"deg", 360.0}, {"grad", 400.0}, {"rad", 2.0 * std::numbers::pi}, {"turn", 1.0}, {"", 360.0}}};
    const auto& [unit, full] =
        *std::find_if(units.begin(), units.end(), [&](const auto& each) { return word.ends_with(each.first); });
    const auto number = parse_number(word.substr(0, word.size() - unit.size()));
    if (!number) return {};
    return *number / full - std::floor(*number / full);
}

std::optional<Colour> from_rgb(const Words& words) {
    const auto red = share(words[0], 255.0);
    const auto green = share(words[1], 255.0);
    const auto blue = share(words[2], 255.0);
    if (!red || !green || !blue) return {};
    return Colour{in_8_bits(*red), in_8_bits(*green), in_8_bits(*blue)};
}

std::optional<Colour> from_hsl(const Words& words) {
    const auto hue = turns(words[0]);
    const auto saturation = share(words[1], 100.0);
    const auto lightness = share(words[2], 100.0);
    if (!hue || !saturation || !lightness) return {};
    // A channel is fullest within a sixth of a turn of its own hue, and emptiest beyond a third.
    const double swing = *saturation * std::min(*lightness, 1.0 - *lightness);
    const auto channel = [&](double own_twelfth) {
        const double away = std::abs(std::remainder(*hue * 12.0 - own_twelfth, 12.0));
        return in_8_bits(*lightness + swing * std::clamp(3.0 - away, -1.0, 1.0));
    };
    return Colour{channel(0.0), channel(4.0), channel(8.0)};
}

std::optional<Colour> from_oklch_words(const Words& words) {
    constexpr double full_chroma = 0.4;  // what CSS means by 100%
    const auto lightness = share(words[0], 1.0);
    const auto chroma = share(words[1], full_chroma);
    const auto hue = turns(words[2]);
    if (!lightness || !chroma || !hue) return {};
    const Colour colour = from_oklch(
        {static_cast<float>(*lightness), static_cast<float>(*chroma * full_chroma), static_cast<float>(*hue * 360.0)});
    return Colour{in_8_bits(colour.red), in_8_bits(colour.green), in_8_bits(colour.blue)};
}

// Three words and perhaps an alpha, from "1, 2, 3, 4" or "1 2 3 / 4".
std::optional<Words> arguments(std::string_view text) {
    const bool commas = text.find(',') != std::string_view::npos;
    const Words halves = ascii::split(text, "/", 2);
    Words words = commas ? ascii::split(text, ",", 4) : ascii::split(halves[0], ascii::spaces, 3);
    if (words.size() < 3) return {};
    if (!commas && halves.size() == 2) words.push_back(halves[1]);
    return words;
}

std::optional<Colour> from_function(std::string_view name, std::string_view inside) {
    const auto words = arguments(inside);
    if (!words) return {};
    std::optional<Colour> colour;
    if (name == "rgb" || name == "rgba") colour = from_rgb(*words);
    if (name == "hsl" || name == "hsla") colour = from_hsl(*words);
    if (name == "oklch") colour = from_oklch_words(*words);
    const auto alpha = words->size() == 4 ? share(words->back(), 1.0) : 1.0;
    if (!colour || !alpha) return {};
    colour->alpha = in_8_bits(*alpha);
    return colour;
}

}  // namespace

std::optional<Colour> parse_colour(std::string_view text) {
    const std::string lower = ascii::lower_case(ascii::trimmed(text));
    text = lower;
    if (text.starts_with('#')) return from_hex(text.substr(1));
    if (const std::size_t open = text.find('('); open != std::string_view::npos && text.ends_with(')')) {
        return from_function(text.substr(0, open), text.substr(open + 1, text.size() - open - 2));
    }
    if (text == "transparent") return Colour{.alpha = 0.0F};
    for (const auto& [name, hex] : named_colours) {
        if (name == text) return rgb(hex);
    }
    return {};
}

std::string format_colour(Colour colour) {
    std::string text = "#";
    for (const float channel : {colour.red, colour.green, colour.blue, colour.alpha}) {
        const unsigned byte = to_byte(channel);
        text += {hex_digits[byte >> 4U], hex_digits[byte & 15U]};
    }
    if (text.ends_with("ff")) text.resize(7);
    return text;
}

std::vector<std::string_view> colour_names() {
    std::vector<std::string_view> names{"transparent"};
    for (const NamedColour& colour : named_colours) names.push_back(colour.name);
    return names;
}

}  // namespace wm
