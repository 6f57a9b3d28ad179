#include "hosts/cli/commands.hpp"

namespace wm {

std::vector<Command> studio_commands() { return {}; }

}  // namespace wm
