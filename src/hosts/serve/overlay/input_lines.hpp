// Standard input, a line at a time as it comes.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace wm {

// `where` is "standard input, line 3".
using TakeLine = std::function<void(std::string_view where, std::string_view line)>;

// Returns at the end of input, or soon after a stop is requested. A line that is too long is skipped with a warning.
void read_input_lines(const std::stop_token& stop, const TakeLine& take);

}  // namespace wm
