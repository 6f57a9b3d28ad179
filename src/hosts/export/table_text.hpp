// From the bytes of a table's file to UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// A byte order mark tells the encoding. Without one it is `encoding`, as iconv names them, or UTF-8 if that is empty.
// The text has no mark. `file` is only for the errors.
Result<std::string> table_text(std::string bytes, const std::string& file, std::string encoding);

}  // namespace wm
