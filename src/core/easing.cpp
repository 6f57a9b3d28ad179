#include "core/easing.hpp"

#include <array>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/reading.hpp"
#include "core/spread.hpp"

namespace wm {
namespace {

using Arguments = std::span<const std::string_view>;
using Points = std::vector<Vec2>;  // empty where the arguments are wrong

constexpr std::size_t most_arguments = 500;
constexpr double largest_number = 1e6;

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> keywords{{
    {"ease", "cubic-bezier(0.25,0.1,0.25,1)"},
    {"ease-in", "cubic-bezier(0.42,0,1,1)"},
    {"ease-out", "cubic-bezier(0,0,0.58,1)"},
    {"ease-in-out", "cubic-bezier(0.42,0,0.58,1)"},
    {"step-start", "steps(1,start)"},
    {"step-end", "steps(1,end)"},
}};

// Returns NaN if the text is not a number, so that every range check then fails.
float number_of(std::string_view text) {
    const double number = parse_number(text).value_or(NAN);
    return std::abs(number) <= largest_number ? static_cast<float>(number) : NAN;
}

Points control_points(Arguments arguments) {
    if (arguments.size() != 4) return {};
    const Points points{{number_of(arguments[0]), number_of(arguments[1])},
                        {number_of(arguments[2]), number_of(arguments[3])}};
    const auto is_good = [](Vec2 point) { return point.x >= 0.0F && point.x <= 1.0F && !std::isnan(point.y); };
    return std::ranges::all_of(points, is_good) ? points : Points();
}

Points step_counts(Arguments arguments) {
    const float count = number_of(arguments[0]);
    const std::string_view jump = arguments.size() == 2 ? arguments[1] : "end";
    const bool at_start = jump == "start" || jump == "jump-start" || jump == "jump-both";
    const bool at_end = jump == "end" || jump == "jump-end" || jump == "jump-both";
    const float jumps = count - 1.0F + static_cast<float>(at_start) + static_cast<float>(at_end);
    const bool is_known = arguments.size() <= 2 && (at_start || at_end || jump == "jump-none");
    if (!is_known || count != std::floor(count) || count < 1.0F || jumps < 1.0F) return {};
    return {{count, jumps}, {static_cast<float>(at_start), 0.0F}};
}

// Each stop is a value with up to two percentages.
Points corners(Arguments arguments) {
    Points points;
    for (const std::string_view stop : arguments) {
        const std::vector<std::string_view> words = ascii::split(stop, " ", 3);
        const float value = number_of(words[0]);
        if (std::isnan(value)) return {};
        if (words.size() == 1) points.push_back({NAN, value});
        for (const std::string_view word : std::span(words).subspan(1)) {
            points.push_back({number_of(word.substr(0, word.size() - 1)) / 100.0F, value});
            if (!word.ends_with('%') || std::isnan(points.back().x)) return {};
        }
    }
    if (points.size() < 2) return {};
    spread_evenly(std::span(points), &Vec2::x);
    return points;
}

}  // namespace

Result<Easing> Easing::read(std::string_view where, const Value& value) {
    Easing made;
    if (const auto* text = value.as<std::string>()) {
        const std::string words = ascii::lower_case(ascii::trimmed(*text));
        if (words == "linear" || made.parse(words)) return made;
    }
    return is_not(where, value, "an easing",
                  "linear, ease, ease-in, ease-out, ease-in-out, cubic-bezier(0.2, 0, 0, 1), steps(4) or "
                  "linear(0, 1.2 60%, 1)");
}

bool Easing::parse(std::string_view text) {
    text_ = text;
    for (const auto& [keyword, meaning] : keywords) text = text == keyword ? meaning : text;
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || !text.ends_with(')')) return false;
    const std::string_view name = text.substr(0, open);
    const auto arguments = ascii::split(text.substr(open + 1, text.size() - open - 2), ",", most_arguments);
    if (name == "cubic-bezier") kind_ = Kind::bezier, points_ = control_points(arguments);
    if (name == "steps") kind_ = Kind::steps, points_ = step_counts(arguments);
    if (name == "linear") points_ = corners(arguments);
    return !points_.empty();
}

float Easing::operator()(float part) const {
    if (part <= 0.0F || part >= 1.0F || points_.empty()) return std::clamp(part, 0.0F, 1.0F);
    if (kind_ == Kind::steps) return (std::floor(part * points_[0].x) + points_[1].x) / points_[0].y;
    if (kind_ == Kind::polyline) {
        const auto next = std::ranges::upper_bound(points_, part, {}, &Vec2::x);
        if (next == points_.begin() || next == points_.end()) return next == points_.end() ? next[-1].y : next->y;
        return mix(next[-1].y, next->y, (part - next[-1].x) / (next->x - next[-1].x));
    }
    const auto point = [&](float t) {
        return (points_[0] * (1.0F - t) + points_[1] * t) * (3.0F * t * (1.0F - t)) + Vec2{1.0F, 1.0F} * (t * t * t);
    };
    // The curve's x only rises, so bisection finds the point above `part`.
    float t = 0.5F;
    for (int halving = 2; halving < 22; ++halving) t += std::ldexp(point(t).x < part ? 1.0F : -1.0F, -halving);
    return point(t).y;
}

}  // namespace wm
