#include "hosts/cli/serving.hpp"

#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/serve/browser.hpp"

namespace wm {

FlagGroup server_flags() {
    return {"Server",
            {{"port", "N", "On this machine alone [any free one]"}, {"no-open", "", "Do not open the browser"}}};
}

Result<Server> open_server(const Call& call, ServerPlan plan) {
    if (call.has("port")) {
        const Status read = store(read_whole_number("--port", call.value("port"), {0, 65535}), plan.port);
        if (!read) return read.error();
    }
    return Server::open(std::move(plan));
}

Status serve_to_browser(const Call& call, ServerPlan plan, std::string_view tail) {
    auto server = open_server(call, std::move(plan));
    if (!server) return server.error();
    const std::string address = server->address() + std::string(tail);
    if (Status printed = print(address + '\n'); !printed) return printed;
    say("Serving until Ctrl-C.");
    if (!call.has("no-open")) open_browser(address);
    return server->run();
}

}  // namespace wm
