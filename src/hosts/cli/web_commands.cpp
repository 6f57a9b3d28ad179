#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/serving.hpp"
#include "hosts/page/page.hpp"
#include "hosts/serve/site.hpp"

namespace wm {
namespace {

Status run_page(const Call& call) {
    const auto show = load_show(call);
    if (!show) return show.error();
    if (!call.has("output")) return bad_input("page: no output is named; add -o out.html");
    return write_page(*show, call.value("output"));
}

constexpr std::string_view page_notes = R"(The page fills its window, and works from disk with no network.

Example:
  wordmatter page EFFECT "Open late" -o open.html
)";

Status run_gallery(const Call& call) {
    auto site = read_site("gallery");
    if (!site) return site.error();
    return serve_to_browser(call, {.site = std::move(*site)});
}

constexpr std::string_view gallery_notes = R"(It prints the address, and serves this machine alone until Ctrl-C.
The pages are plain files, in web/dist/gallery, which any static host can serve.
)";

}  // namespace

std::vector<Command> web_commands() {
    return {
        {"page",
         "WHAT [TEXT...] -o OUT.html [FLAGS]",
         "Write one self-contained web page",
         any_number,
         {{"Output", {{"output", "OUT.html", "Or - for standard output", 'o'}}}, scene_flags_without({"size", "fps"})},
         notes_on_words(page_notes),
         run_page},
        {"gallery",
         "[FLAGS]",
         "Show the five finished pieces in the browser",
         0,
         {server_flags()},
         std::string(gallery_notes),
         run_gallery},
    };
}

}  // namespace wm
