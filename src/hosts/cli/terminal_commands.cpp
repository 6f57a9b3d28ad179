#include "hosts/cli/commands.hpp"

namespace wm {

std::vector<Command> terminal_commands() { return {}; }

}  // namespace wm
