// The manual page, from the commands' definitions and the registry.
#pragma once

#include "hosts/cli/arguments.hpp"

namespace wm {

// In roff, with the man macros, and all ASCII.
std::string manual_page(std::span<const Command> commands);

}  // namespace wm
