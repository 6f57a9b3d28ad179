#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/serving.hpp"
#include "hosts/serve/site.hpp"
#include "hosts/serve/token.hpp"
#include "hosts/studio/studio.hpp"

namespace wm {
namespace {

Status run_studio(const Call& call) {
    std::optional<Scene> opening;
    if (!call.words.empty()) {
        const auto show = load_show(call);
        if (!show) return show.error();
        opening = show->scene;
    }
    auto routes = studio::make_routes(opening);
    if (!routes) return routes.error();
    auto site = read_site("studio");
    if (!site) return site.error();
    const std::string token = random_token();
    // Tweakpane writes a <style> element.
    ServerPlan plan{.site = std::move(*site), .routes = std::move(*routes), .token = token, .inline_styles = true};
    return serve_to_browser(call, std::move(plan), "#token=" + token);
}

constexpr std::string_view notes = R"(It prints the editor's address, which holds a secret, and serves until Ctrl-C.
The scene file is only read. What you export goes to the browser's downloads.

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
             {server_flags()},
             std::string(notes),
             run_studio}};
}

}  // namespace wm
