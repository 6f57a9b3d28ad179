#include "core/wording.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/utf8.hpp"

namespace wm {
namespace {

constexpr std::size_t longest_quote = 60;  // characters

// Whether a character would break a message's line or reverse the rest of it, as control characters also do.
bool upsets_a_line(char32_t code) {
    return is_control(code) || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view bytes) {
    if (bytes == "\n") return "\\n";
    if (bytes == "\r") return "\\r";
    if (bytes == "\t") return "\\t";
    constexpr std::string_view hex = "0123456789abcdef";
    std::string text;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        text += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
    }
    return text;
}

// The fewest letters added, dropped, changed or swapped with a neighbour that turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
    const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * (b.size() + 1) + j]; };
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                at(i, j) = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
            }
        }
    }
    return table.back();
}

// Whether `part` is much of `whole`, and is its beginning or a word of it. "bg" is too short to be a part.
bool is_part_of(std::string_view part, std::string_view whole, bool may_be_cut_short) {
    const std::size_t start = whole.find(part);
    if (part.size() < 4 || start == std::string_view::npos || 5 * part.size() <= 2 * whole.size()) return false;
    const std::size_t end = start + part.size();
    return (start == 0 || !ascii::is_letter(whole[start - 1])) &&
           (may_be_cut_short || end == whole.size() || !ascii::is_letter(whole[end]));
}

// How unlike a typed name is to a known one. One typo ranks best, then a part of the name, then up to three typos, with
// at most one typo to three letters. Returns none if the names are further apart than that.
std::optional<std::pair<int, std::size_t>> unlikeness(std::string_view typed, std::string_view name) {
    const std::size_t distance = edit_distance(typed, name);
    const bool is_near = distance <= std::min<std::size_t>(3, std::max(typed.size(), name.size()) / 3);
    if (is_near && distance <= 1) return std::pair(0, distance);
    if (is_part_of(typed, name, true) || is_part_of(name, typed, false)) return std::pair(1, distance);
    return is_near ? std::optional(std::pair(2, distance)) : std::nullopt;
}

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string quote = "\"";
    for (std::size_t count = 0; !text.empty() && count < longest_quote; ++count) {
        const auto character = first_character(text);
        const std::string_view bytes = text.substr(0, character ? character->bytes : 1);
        if (!character || upsets_a_line(character->code)) {
            quote += escaped(bytes);
        } else {
            if (bytes == "\"" || bytes == "\\") quote += '\\';
            quote += bytes;
        }
        text.remove_prefix(bytes.size());
    }
    return quote + (text.empty() ? "\"" : "...\"");
}

std::string format_number(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number < 0.0 ? "-infinity" : "infinity";
    using Limits = std::numeric_limits<double>;
    for (int digits = Limits::digits10; digits < Limits::max_digits10; ++digits) {
        std::string text = with_digits(number, digits);
        if (parse_number(text) == number) return text;
    }
    return with_digits(number, Limits::max_digits10);
}

std::string detail::filled_in(const char* pattern, const Filler* fillers, std::size_t count) {
    std::string text;
    for (const Filler* next = fillers; *pattern != 0; ++pattern) {
        if (pattern[0] == '{' && pattern[1] == '}' && next != fillers + count) {
            next->append(text, next->thing);
            ++next;
            ++pattern;
        } else {
            text += *pattern;
        }
    }
    return text;
}

std::string one_of(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
        list += names[i];
    }
    return list;
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    const std::string opening = formatted("no {} {}", what, in_quotes(name));
    if (known.empty()) return formatted("{}; there are none", opening);
    const std::string typed = ascii::lower_case(name.substr(0, longest_quote));
    std::optional<std::pair<int, std::size_t>> least;
    std::string_view nearest;
    for (const std::string_view candidate : known) {
        const auto score = unlikeness(typed, ascii::lower_case(candidate));
        if (!score || (least && *least <= *score)) continue;
        least = score;
        nearest = candidate;
    }
    return least ? formatted("{}; did you mean {}?", opening, in_quotes(nearest)) : opening + '.';
}

std::string unknown_choice(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    return unknown_name(what, name, known) + (known.empty() ? "" : formatted(" Use {}", one_of(known)));
}

}  // namespace wm
