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

// The number of the first line that is not valid UTF-8. A zero byte counts as invalid, since UTF-16 is full of them.
std::optional<int> first_line_not_utf8(std::string_view text);

// Converts a file's bytes from `encoding` to UTF-8 with no byte order mark. If the file has such a mark, that overrides
// `encoding`. `advice` goes into errors, and says how to save the file as UTF-8.
Result<std::string> decoded_text(std::string bytes, const std::string& file, std::string encoding,
                                 std::string_view advice);

// As clean_text, for a line whose encoding has not been checked. It also refuses zero bytes, which suggest UTF-16.
Result<std::string> clean_line(std::string_view where, std::string_view line);

}  // namespace wm
