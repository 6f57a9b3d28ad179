#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/serving.hpp"
#include "hosts/common/console.hpp"
#include "hosts/serve/site.hpp"
#include "hosts/serve/token.hpp"
#include "hosts/studio/ports.hpp"
#include "hosts/studio/studio.hpp"

namespace wm {
namespace {

// An open tab holds the token, so it must outlast a run for the tab to carry on.
std::string studio_token() {
    const Result<std::string> kept = kept_token("studio-token");
    if (!kept) warn(kept.error().message + "; after a restart, an open tab will need the new address");
    return kept ? *kept : random_token();
}

Status run_studio(const Call& call) {
    std::optional<Value> opening;
    if (!call.words.empty()) {
        const auto loaded = load_scene(call);
        if (!loaded) return loaded.error();
        opening = loaded->document;
    }
    // A port that the user chose has its own work, which the browser keeps under that address.
    const bool chooses_port = !call.has("port");
    auto routes = studio::make_routes(opening, chooses_port);
    if (!routes) return routes.error();
    auto site = read_site("studio");
    if (!site) return site.error();
    const std::string token = studio_token();
    auto server = open_server(
        call, {.site = std::move(*site), .routes = std::move(*routes), .ports = studio::usual_ports(), .token = token});
    if (!server) return server.error();
    // Again at the end, so that of two studios the one that stopped last is the first to come back.
    if (chooses_port) studio::remember_port(server->port());
    Status served = serve_to_browser(call, *server, "#token=" + token);
    if (chooses_port) studio::remember_port(server->port());
    return served;
}

constexpr std::string_view notes = R"(It prints the editor's address, which holds a secret, and serves until Ctrl-C.
Start it again and your work is there. The scene file is only read, and what you
export goes to the browser's downloads.

Examples:
  wordmatter studio
  wordmatter studio late.json
)";

}  // namespace

std::vector<Command> studio_commands() {
    return {{"studio",
             "[SCENE.json] [FLAGS]",
             "Open the editor in the browser",
             1,
             {server_flags("On this machine alone [the last one, at first 9674]")},
             std::string(notes),
             run_studio}};
}

}  // namespace wm
