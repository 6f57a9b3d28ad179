#include "core/reading.hpp"

#include <algorithm>
#include <cmath>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

std::string shown(const Value& value) {
    if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
    if (const auto* number = value.as<double>()) return format_number(*number);
    if (const auto* text = value.as<std::string>()) return in_quotes(*text);
    if (const auto* items = value.as<Value::Array>()) return formatted("a list of {}", items->size());
    return value.is_null() ? "null" : "an object";
}

std::string with_unit(double number, std::string_view unit) {
    return formatted(unit.empty() ? "{}" : "{} {}", number, unit);
}

std::string from_to(Range range, std::string_view unit) {
    return formatted("{} to {}", range.min, with_unit(range.max, unit));
}

// A value as a lower-case word, whether or not it was written in quotes.
std::string word_in(const Value& value) {
    const auto* text = value.as<std::string>();
    return text != nullptr ? ascii::lower_case(ascii::trimmed(*text)) : shown(value);
}

}  // namespace

Error error_at(std::string_view where, const std::string& what) { return bad_input(formatted("{}: {}", where, what)); }

Error is_not(std::string_view where, const Value& value, std::string_view wanted, std::string_view use) {
    return error_at(where, "{} is not {}; use {}", shown(value), wanted, use);
}

std::string item_of(std::string_view where, std::size_t index) { return formatted("{}[{}]", where, index); }

std::string member_of(std::string_view where, std::string_view key) {
    // The key may be the user's own, such as a field's name, so it is quoted if it is not safe to print.
    const std::string quoted = in_quotes(key);
    if (std::string_view(quoted).substr(1, quoted.size() - 2) != key) key = quoted;
    return where.empty() ? std::string(key) : formatted("{}.{}", where, key);
}

std::optional<double> number_in(const Value& value) {
    if (const auto* text = value.as<std::string>()) return parse_number(*text);
    const auto* number = value.as<double>();
    if (number == nullptr || !std::isfinite(*number)) return {};
    return *number;
}

Result<double> read_number(std::string_view where, const Value& value, Range range, std::string_view unit) {
    const auto number = number_in(value);
    if (!number) return is_not(where, value, "a number", from_to(range, unit));
    if (*number < range.min || *number > range.max) {
        return error_at(where, "{} is out of range; use {}", with_unit(*number, unit), from_to(range, unit));
    }
    return *number;
}

Result<double> read_whole_number(std::string_view where, const Value& value, Range range, std::string_view unit) {
    auto number = read_number(where, value, range, unit);
    if (number && *number != std::floor(*number)) return is_not(where, *number, "a whole number", from_to(range, unit));
    return number;
}

Result<bool> read_flag(std::string_view where, const Value& value) {
    const auto found = std::find(flag_words.begin(), flag_words.end(), word_in(value));
    if (found == flag_words.end()) return is_not(where, value, "on or off", "true or false");
    return (found - flag_words.begin()) % 2 == 1;
}

Result<Colour> read_colour(std::string_view where, const Value& value) {
    if (const auto* text = value.as<std::string>()) {
        if (const auto colour = parse_colour(*text == "none" ? "transparent" : *text)) return *colour;
        if (parse_colour(formatted("#{}", *text)))
            return is_not(where, value, "a colour", in_quotes(formatted("#{}", *text)));
        if (!text->empty() && ascii::is_letter(text->front()) && text->find('(') == std::string::npos) {
            return error_at(where, "{} Use a CSS colour", unknown_name("colour", *text, colour_names()));
        }
    }
    return is_not(where, value, "a colour",
                  "a CSS name, #rrggbb, rgb(255 90 44), hsl(13 100% 59%) or oklch(0.7 0.2 36)");
}

Result<std::string> read_name(std::string_view where, const Value& value, std::string_view use) {
    const auto* text = value.as<std::string>();
    // The system would cut a file's name at a zero byte, and open another file.
    if (text == nullptr || text->find('\0') != std::string::npos) return is_not(where, value, "a name", use);
    return *text;
}

Result<int> read_choice(std::string_view where, const Value& value, std::span<const std::string_view> choices) {
    const std::string word = word_in(value);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (choices[i] == word || (choices[i] == "centre" && word == "center")) return static_cast<int>(i);
    }
    if (const auto* text = value.as<std::string>()) return error_at(where, unknown_choice("choice", *text, choices));
    return is_not(where, value, "a choice", one_of(choices));
}

Value::Array parts_of(const Value& value, std::size_t count, std::string_view separators) {
    if (const auto* items = value.as<Value::Array>(); items != nullptr && items->size() == count) return *items;
    const auto* text = value.as<std::string>();
    if (text == nullptr) return {};
    const auto pieces = ascii::split(*text, separators, count + 1);
    if (pieces.size() != count) return {};
    return {pieces.begin(), pieces.end()};
}

Status check_count(std::string_view where, std::size_t count, std::size_t limit, std::string_view things) {
    if (count <= limit) return {};
    return error_at(where, "{} {} are more than the limit of {}; use fewer", count, things, limit);
}

Status check_keys(std::string_view where, const Value& value, std::span<const std::string_view> known,
                  std::string_view example) {
    const auto* members = value.as<Value::Object>();
    if (members == nullptr) return is_not(where, value, "an object", example);
    for (const auto& [key, member] : *members) {
        if (std::find(known.begin(), known.end(), key) == known.end()) {
            return error_at(where, unknown_name("key", key, known));
        }
    }
    return {};
}

}  // namespace wm
