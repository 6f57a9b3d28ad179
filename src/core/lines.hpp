// The lines of a text, which end in LF, CRLF or CR.
#pragma once

#include <algorithm>
#include <string_view>

namespace wm {

// Removes the first line from the text, and returns it with its line ending.
inline std::string_view take_line(std::string_view& text) {
    const auto is_ending = [](char byte) { return byte == '\n' || byte == '\r'; };
    const auto length = static_cast<std::size_t>(std::ranges::find_if(text, is_ending) - text.begin());
    const std::string_view line = text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
    text.remove_prefix(line.size());
    return line;
}

}  // namespace wm
