// Numbered names, for a file that must not replace another or be replaced.
#pragma once

#include <string>

#include "core/error.hpp"

namespace wm {

// Gives the name itself if no file has it, and otherwise the first free one of demo-1.mp4, demo-2.mp4 and so on.
std::string spare_name(const std::string& name);

// Moves a file to a spare name beside it, and returns that name. The result is empty if there is nothing to keep: no
// file, an empty file, a device or a pipe.
Result<std::string> set_aside(const std::string& name);

}  // namespace wm
