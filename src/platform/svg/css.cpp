#include "platform/svg/css.hpp"

#include <array>
#include <numbers>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/spread.hpp"
#include "core/wording.hpp"
#include "platform/cairo_picture.hpp"
#include "platform/gradient.hpp"

namespace wm::svg {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr int deepest = 8;                    // of variables within variables, which may loop
constexpr std::size_t longest_value = 1'000;  // bytes of a variable or a call, so that none multiplies a file's size
constexpr float gradient_pixels = 768.0F * 768.0F;
constexpr std::array<std::string_view, 10> colour_functions{"rgb", "rgba", "hsl",   "hsla",  "hwb",
                                                            "lab", "lch",  "oklab", "oklch", "color"};

// The first of these characters that is outside all brackets, or the text's length.
std::size_t find_outside(std::string_view text, std::string_view characters) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && characters.find(text[at]) != nowhere) return at;
        depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    }
    return text.size();
}

std::vector<std::string_view> split_outside(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!(text = ascii::trimmed(text)).empty()) {
        const std::size_t end = find_outside(text, separators);
        parts.push_back(ascii::trimmed(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string resolved(std::string_view css, const Variables& variables, int depth);

// What takes the place of name(inside), if anything does.
std::optional<std::string> call_value(std::string_view name, std::string_view inside, const Variables& variables,
                                      int depth) {
    if (name == "var") {
        const std::size_t comma = find_outside(inside, ",");
        const auto known = variables.find(ascii::trimmed(inside.substr(0, comma)));
        const std::string_view fallback = comma < inside.size() ? ascii::trimmed(inside.substr(comma + 1)) : "inherit";
        return resolved(known != variables.end() ? known->second : fallback, variables, depth + 1);
    }
    const auto colour = parse_colour(formatted("{}({})", name, resolved(inside, variables, depth + 1)));
    if (!colour) return {};
    const auto level = [](float value) { return std::lround(255.0F * value); };
    return formatted("rgba({},{},{},{})", level(colour->red), level(colour->green), level(colour->blue),
                     short_decimal(colour->alpha));
}

std::string resolved(std::string_view css, const Variables& variables, int depth) {
    std::string plain;
    for (std::size_t open = 0; depth < deepest && (open = css.find('(')) != nowhere;) {
        if (depth > 0 && plain.size() > longest_value) return "inherit";
        std::size_t start = open;
        while (start > 0 && (ascii::is_letter(css[start - 1]) || css[start - 1] == '-')) --start;
        const std::string name = ascii::lower_case(css.substr(start, open - start));
        const std::string_view rest = css.substr(open + 1, longest_value);
        const bool is_ours = name == "var" || std::ranges::count(colour_functions, name) > 0;
        const std::size_t length = is_ours ? find_outside(rest, ")") : rest.size();
        const auto value =
            length < rest.size() ? call_value(name, rest.substr(0, length), variables, depth) : std::nullopt;
        plain.append(css.substr(0, value ? start : open + 1)).append(value.value_or(""));
        css.remove_prefix(value ? open + length + 2 : open + 1);
    }
    return plain.append(css);
}

// In turns.
std::optional<float> angle_in(std::string_view word) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"deg", 360.0}, {"grad", 400.0}, {"rad", 2.0 * std::numbers::pi}, {"turn", 1.0}, {"%", 100.0}}};
    for (const auto& [unit, whole] : units) {
        const auto number =
            word.ends_with(unit) ? parse_number(word.substr(0, word.size() - unit.size())) : std::nullopt;
        if (number) return static_cast<float>(std::clamp(*number / whole, -1e3, 1e3));
    }
    return word == "0" ? std::optional(0.0F) : std::nullopt;
}

struct Conic {
    float from = 0.0F;  // turns, clockwise from the top
    Vec2 centre{0.5F, 0.5F};
    std::vector<GradientStop> stops;

    // Says whether it is understood.
    bool take(std::span<const std::string_view> words) {
        if (words.size() >= 2 && words[0] == "from" && angle_in(words[1])) {
            from = angle_in(words[1]).value_or(0.0F);
            return take(words.subspan(2));
        }
        if (words.size() == 3 && words[0] == "at" && words[1].ends_with('%') && words[2].ends_with('%')) {
            centre = {angle_in(words[1]).value_or(0.5F), angle_in(words[2]).value_or(0.5F)};
            return true;
        }
        if (words.empty()) return true;
        const std::optional<Colour> colour = parse_colour(words[0]);
        if (!colour) return false;
        if (words.size() == 1) stops.push_back({NAN, *colour});
        for (const std::string_view word : words.subspan(1)) {
            const std::optional<float> offset = angle_in(word);
            if (!offset) return false;
            stops.push_back({*offset, *colour});
        }
        return true;
    }
};

}  // namespace

void add_variables(std::string_view css, Variables& variables) {
    for (std::size_t start = 0; (start = css.find("--")) != nowhere;) {
        css.remove_prefix(start);
        const std::size_t end = std::min(css.find_first_of(":;,)}"), css.size());
        const std::string_view name = ascii::trimmed(css.substr(0, end));
        css.remove_prefix(end);
        if (!css.starts_with(':')) continue;
        const std::string_view value = css.substr(1, longest_value);
        variables[std::string(name)] = ascii::trimmed(value.substr(0, find_outside(value, ";}")));
    }
}

std::string plain_css(std::string_view css, const Variables& variables) { return resolved(css, variables, 0); }

std::optional<Picture> conic_background(std::string_view style, Vec2 box) {
    constexpr std::string_view opening = "conic-gradient(";
    const std::size_t start = style.find(opening);
    if (start == nowhere || style.find("repeating-") != nowhere) return {};
    style.remove_prefix(start + opening.size());
    Conic conic;
    for (const std::string_view argument : split_outside(style.substr(0, find_outside(style, ")")), ",")) {
        if (!conic.take(split_outside(argument, ascii::spaces))) return {};
    }
    if (conic.stops.empty()) return {};
    spread_evenly(std::span(conic.stops), &GradientStop::offset);

    const Size size = grid_of(gradient_pixels, {std::clamp(box.x / box.y, 0.05F, 20.0F), 1.0F});
    const Owned<cairo_pattern_t, cairo_pattern_destroy> pattern(
        conic_gradient(conic.stops, conic.centre * size.extent(), 2.0 * length(size.extent()),
                       2.0 * std::numbers::pi * (conic.from - 0.25)));
    return drawn_by_cairo(size, [&](cairo_t* cairo) {
        cairo_set_source(cairo, pattern.get());
        cairo_paint(cairo);
    });
}

}  // namespace wm::svg
