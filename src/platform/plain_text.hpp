// The lines of a text file or a pipe, which end in LF, CRLF or CR.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/lines.hpp"

namespace wm {

// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

// The first line that is in another encoding. A zero byte tells of one too, since UTF-16 is full of them.
std::optional<int> first_line_not_utf8(std::string_view text);

// As UTF-8, with no byte order mark. A file that has one is in the encoding that it says, whatever `encoding` is.
// `advice` says how to save it as UTF-8.
Result<std::string> decoded_text(std::string bytes, const std::string& file, std::string encoding,
                                 std::string_view advice);

// As clean_text, for a line whose encoding nothing has vouched for.
Result<std::string> clean_line(std::string_view where, std::string_view line);

}  // namespace wm
