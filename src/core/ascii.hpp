// Helpers for names and numbers. Unlike <cctype>, they ignore the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wm::ascii {

inline constexpr std::string_view spaces = " \t\r\n";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

// Splits the text at any of the separators into at most `most` trimmed pieces. The last piece takes all that is left.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators, std::size_t most) {
    std::vector<std::string_view> pieces;
    while (pieces.size() + 1 < most) {
        const std::size_t end = text.find_first_of(separators);
        if (end == std::string_view::npos) break;
        pieces.push_back(trimmed(text.substr(0, end)));
        text = trimmed(text.substr(end + 1));
    }
    pieces.push_back(trimmed(text));
    return pieces;
}

}  // namespace wm::ascii
