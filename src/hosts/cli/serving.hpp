// What the commands that serve pages share.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/serve/server.hpp"

namespace wm {

// --port and --no-open.
FlagGroup server_flags();

// Opens the server on the plan's port, unless the call gives --port.
Result<Server> open_server(const Call& call, ServerPlan plan);

// Prints the address, with `tail` after its slash, opens the browser there, and serves until an interrupt.
Status serve_to_browser(const Call& call, ServerPlan plan, std::string_view tail = {});

}  // namespace wm
