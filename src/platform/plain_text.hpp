// The lines of a text file or a pipe, which end in LF, CRLF or CR.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// Takes the first line off the text, and gives it with its ending.
std::string_view take_line(std::string_view& text);

// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

// The first line that is in another encoding. A zero byte tells of one too, since UTF-16 is full of them.
std::optional<int> first_line_not_utf8(std::string_view text);

// As clean_text, for a line whose encoding nothing has vouched for.
Result<std::string> clean_line(std::string_view where, std::string_view line);

}  // namespace wm
