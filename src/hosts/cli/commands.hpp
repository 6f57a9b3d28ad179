// The program's commands: what each accepts, and how a call of it becomes a host's job.
#pragma once

#include <string>
#include <vector>

#include "hosts/cli/arguments.hpp"

namespace wm {

// Each group of commands is defined in the file of the same name.
std::vector<Command> window_commands();
std::vector<Command> terminal_commands();
std::vector<Command> export_commands();
std::vector<Command> web_commands();
std::vector<Command> studio_commands();
std::vector<Command> reference_commands();

std::vector<Command> all_commands();

// The program's own --help.
std::string overview();

}  // namespace wm
