// What people type into an editor's fields.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>
#include <wordmatter/wordmatter.hpp>

#include "core/ascii.hpp"

namespace wm::frei0r {

inline std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        pieces.push_back(ascii::trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

// Many hosts have only one line to type in, so \n breaks a line too, and \\ is a backslash.
inline std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        plain += pair == "\\n" ? '\n' : text[at];
        if (pair == "\\n" || pair == "\\\\") ++at;
    }
    return plain;
}

// Splits typed text into passages at its empty lines.
inline std::vector<std::string> passages_in(std::string_view typed) {
    const std::string text = unescaped(typed);
    std::vector<std::string> passages;
    bool is_within = false;
    for (const std::string_view line : pieces_of(text, "\n")) {
        if (!line.empty()) (is_within ? passages.back() += '\n' : passages.emplace_back()) += line;
        is_within = !line.empty();
    }
    return passages;
}

// Reads NAME=VALUE settings that are separated by semicolons or line breaks. A space may replace the "=", since MLT
// treats any text that contains "=" as keyframes.
inline void add_settings(std::string_view text, wordmatter::Settings& settings) {
    for (const std::string_view piece : pieces_of(text, ";\n")) {
        if (piece.empty()) continue;
        const std::size_t end = std::min(piece.find_first_of(" \t="), piece.size());
        std::string_view value = ascii::trimmed(piece.substr(end));
        if (value.starts_with('=')) value = ascii::trimmed(value.substr(1));
        settings.emplace_back(piece.substr(0, end), value);
    }
}

// Converts 0xRRGGBBAA, which MLT's editors write, to CSS. Other text is returned unchanged.
inline std::string as_css_colour(std::string_view text) {
    if (!text.starts_with("0x")) return std::string(text);
    if (text.size() == 10 && text.ends_with("ff")) text.remove_suffix(2);
    return "#" + std::string(text.substr(2));
}

}  // namespace wm::frei0r
