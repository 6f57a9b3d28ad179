// The program's commands: what each accepts, and how a call of it becomes a host's job.
#pragma once

#include <string>
#include <vector>

#include "hosts/cli/arguments.hpp"

namespace wm {

std::vector<Command> all_commands();

// The program's own --help.
std::string overview();

}  // namespace wm
