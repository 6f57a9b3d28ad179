// The manual page, from the commands' definitions and the registry.
#pragma once

#include "hosts/cli/arguments.hpp"

namespace wm {

// The page is roff with the man macros, and is all ASCII.
std::string manual_page(std::span<const Command> commands);

}  // namespace wm
