// What the commands that serve pages share.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/serve/server.hpp"

namespace wm {

// --port and --no-open.
FlagGroup server_flags(std::string_view port_help);

// Opens the server on the call's --port, or else on one of the plan's ports.
Result<Server> open_server(const Call& call, ServerPlan plan);

// Prints the address, with `tail` after its slash, opens the browser there, and serves until an interrupt.
Status serve_to_browser(const Call& call, Server& server, std::string_view tail = {});

}  // namespace wm
