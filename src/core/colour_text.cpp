// Colours as CSS spells them. As in a browser they keep 8 bits a channel, so writing one down loses nothing.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/ascii.hpp"
#include "core/colour.hpp"
#include "core/colour_spaces.hpp"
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

// A number and its unit, such as "12.5%". "none" is 0.
struct Component {
    double number = 0.0;
    std::string_view unit;
};

std::optional<Component> component(std::string_view word) {
    if (word == "none") return Component{};
    std::size_t end = word.size();
    while (end > 0 && (word[end - 1] == '%' || ascii::is_letter(word[end - 1]))) --end;
    const auto number = parse_number(word.substr(0, end));
    if (!number) return {};
    return Component{*number, word.substr(end)};
}

// A percentage, or a number from 0 to `full`, as 0 to 1. CSS clamps it.
std::optional<float> share(std::string_view word, double full) {
    const auto part = component(word);
    if (!part || !(part->unit.empty() || part->unit == "%")) return {};
    return in_8_bits(part->number / (part->unit.empty() ? full : 100.0));
}

std::optional<Colour> from_rgb(const Words& words) {
    const auto red = share(words[0], 255.0);
    const auto green = share(words[1], 255.0);
    const auto blue = share(words[2], 255.0);
    if (!red || !green || !blue) return {};
    return Colour{*red, *green, *blue};
}

std::optional<Colour> from_space(std::string_view opening, const Words& words) {
    const auto colour = colour_in_space(opening, std::span(words).first<3>());
    if (!colour) return {};
    return Colour{in_8_bits(colour->red), in_8_bits(colour->green), in_8_bits(colour->blue)};
}

// Three words and perhaps an alpha, from "1, 2, 3, 4" or "1 2 3 / 4".
Words arguments(std::string_view text) {
    if (text.find(',') != std::string_view::npos) return ascii::split(text, ",", 4);
    const Words halves = ascii::split(text, "/", 2);
    Words words = ascii::split(halves[0], ascii::spaces, 3);
    if (words.size() == 3 && halves.size() == 2) words.push_back(halves[1]);
    return words;
}

// `opening` is "hsl(" or the like.
std::optional<Colour> from_function(std::string opening, std::string_view inside) {
    if (opening == "color(") {
        const Words parts = ascii::split(ascii::trimmed(inside), ascii::spaces, 2);
        opening += parts.front();
        inside = parts.back();
    }
    const Words words = arguments(inside);
    if (words.size() < 3) return {};
    auto colour = opening == "rgb(" || opening == "rgba(" ? from_rgb(words) : from_space(opening, words);
    const auto alpha = words.size() == 4 ? share(words.back(), 1.0) : 1.0F;
    if (!colour || !alpha) return {};
    colour->alpha = *alpha;
    return colour;
}

}  // namespace

std::optional<Colour> parse_colour(std::string_view text) {
    std::string lower;
    for (const char c : ascii::lower_case(ascii::trimmed(text))) {
        lower += c;
        if (c == '%') lower += ' ';  // minifiers leave out the space after a percentage
    }
    text = lower;
    if (text.starts_with('#')) return from_hex(text.substr(1));
    if (const std::size_t open = text.find('('); open != std::string_view::npos && text.ends_with(')')) {
        return from_function(lower.substr(0, open + 1), text.substr(open + 1, text.size() - open - 2));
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
    Words names;
    for (const NamedColour& colour : named_colours) names.push_back(colour.name);
    names.emplace_back("transparent");
    return names;
}

}  // namespace wm
