// Numbered names, for a file that must not replace another or be replaced.
#pragma once

#include <string>

#include "core/error.hpp"

namespace wm {

// The name itself if nothing has it, and otherwise the first that is free of demo-1.mp4, demo-2.mp4 and so on.
std::string spare_name(const std::string& name);

// Moves a file to a spare name beside it, and gives that name. It gives an empty one where there is nothing to lose:
// no file, an empty file, a device or a pipe.
Result<std::string> set_aside(const std::string& name);

}  // namespace wm
