#include "hosts/cli/serving.hpp"

#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/serve/browser.hpp"

namespace wm {

FlagGroup server_flags(std::string_view port_help) {
    return {"Server", {{"port", "N", port_help}, {"no-open", "", "Do not open the browser"}}};
}

Result<Server> open_server(const Call& call, ServerPlan plan) {
    if (call.has("port")) {
        const auto port = read_whole_number("--port", call.value("port"), {0, 65535});
        if (!port) return port.error();
        plan.ports = {static_cast<int>(*port)};
    }
    return Server::open(std::move(plan));
}

Status serve_to_browser(const Call& call, Server& server, std::string_view tail) {
    const std::string address = server.address() + std::string(tail);
    if (Status printed = print(address + '\n'); !printed) return printed;
    say("Serving until Ctrl-C.");
    if (!call.has("no-open")) open_browser(address);
    return server.run();
}

}  // namespace wm
