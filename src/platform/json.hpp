// JSON text to and from the value tree.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

// Takes UTF-8, with or without a byte order mark and comments. `file_name` is only for the errors.
Result<Value> parse_json(std::string_view bytes, std::string_view file_name);

// One line if `indent` is negative; otherwise indented, with short runs of scalars kept on one line. No final newline.
std::string to_json(const Value& value, int indent = -1);

}  // namespace wm
