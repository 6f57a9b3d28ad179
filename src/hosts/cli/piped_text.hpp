// Passages from standard input.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace wm {

// One a line, cleaned. Blank lines are passed over, and nothing but those is an error.
Result<std::vector<std::string>> read_piped_passages();

}  // namespace wm
