// Decodes the bytes of a table's file to UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// A byte order mark decides the encoding, and is removed. Without one the encoding is `encoding`, as iconv names them,
// or UTF-8 if that is empty. `file` is only for the errors.
Result<std::string> table_text(std::string bytes, const std::string& file, std::string encoding);

}  // namespace wm
