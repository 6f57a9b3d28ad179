#include "platform/plain_text.hpp"

#include <glib.h>

#include <algorithm>

#include "core/passages.hpp"
#include "core/reading.hpp"

namespace wm {

std::string_view take_line(std::string_view& text) {
    const auto* const end = std::ranges::find_if(text, [](char byte) { return byte == '\n' || byte == '\r'; });
    const auto length = static_cast<std::size_t>(end - text.begin());
    const std::string_view line = text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
    text.remove_prefix(line.size());
    return line;
}

int line_at(std::string_view text, std::size_t offset) {
    int line = 1;
    for (std::size_t end = take_line(text).size(); end <= offset && !text.empty(); end += take_line(text).size())
        ++line;
    return line;
}

std::optional<int> first_line_not_utf8(std::string_view text) {
    const char* end = nullptr;
    if (g_utf8_validate_len(text.data(), text.size(), &end) != 0) return {};
    return line_at(text, static_cast<std::size_t>(end - text.data()));
}

Result<std::string> clean_line(std::string_view where, std::string_view line) {
    auto text = clean_text(where, line);
    if (!text || line.find('\0') == std::string_view::npos) return text;
    return error_at(where, std::string("has zero bytes, as UTF-16 does; save the text as UTF-8"));
}

}  // namespace wm
