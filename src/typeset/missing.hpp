// What the user is told of characters that no font has.
#pragma once

#include <string>
#include <string_view>

namespace wm::text {

// A warning that names the characters, and the fonts to install.
std::string missing_warning(std::string_view characters);

}  // namespace wm::text
