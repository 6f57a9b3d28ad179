// Passages from standard input.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wm {

// One a line, cleaned. Blank lines are passed over, and nothing but those is an error.
Result<std::vector<std::string>> piped_passages(std::string_view bytes);
Result<std::vector<std::string>> read_piped_passages();

}  // namespace wm
