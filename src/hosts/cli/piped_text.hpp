// Passages from standard input.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wm {

// Each line becomes a cleaned passage. Blank lines are skipped, and it is an error if all the lines are blank.
Result<std::vector<std::string>> piped_passages(std::string_view bytes);
Result<std::vector<std::string>> read_piped_passages();

}  // namespace wm
