#include <fmt/core.h>

#include <thread>

#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/serving.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/page/ograf.hpp"
#include "hosts/page/packed.hpp"
#include "hosts/page/page.hpp"
#include "hosts/serve/overlay/overlay.hpp"
#include "hosts/serve/overlay/shadow.hpp"
#include "hosts/serve/site.hpp"
#include "hosts/serve/token.hpp"

namespace wm {
namespace {

Status run_page(const Call& call) {
    const auto loaded = load_scene(call, TextBesideImage::accessible_name);
    if (!loaded) return loaded.error();
    if (!call.has("output")) return bad_input("page: no output is named; add -o out.html");
    return write_page(*loaded, call.value("output"));
}

constexpr std::string_view page_notes = R"(The page fills its window, and works from disk with no network. It holds only
what plays: the sound that is heard, pixels, and the glyphs that its words need.

Example:
  wordmatter page EFFECT "Open late" -o open.html
)";

Status run_ograf(const Call& call) {
    auto loaded = load_scene(call);
    if (!loaded) return loaded.error();
    const std::string folder = call.value("output");
    if (folder.empty() || folder == "-") return bad_input("ograf: no folder is named; add -o FOLDER");
    const GraphicSource source{.is_effect = static_cast<bool>(find_effect(call.words.front())),
                               .has_typed_text = call.words.size() > 1};
    return write_ograf(std::move(*loaded), source, folder);
}

constexpr std::string_view ograf_notes = R"(The folder gets a manifest and a script, which need no network. A template's
fields are the graphic's data, and --field sets their defaults. An effect's TEXT
becomes the field "text". The graphic stays until it is stopped, unless you give
--hold or several passages.

Examples:
  wordmatter ograf lower-third --field colour=teal -o guest
  wordmatter ograf EFFECT "Breaking news" -o breaking
)";

// A browser keeps storage for each port apart, so the gallery keeps to one while that is free.
constexpr int gallery_port = 9672;

Status run_gallery(const Call& call) {
    auto site = read_site("gallery");
    if (!site) return site.error();
    auto server = open_server(call, {.site = std::move(*site), .ports = {gallery_port, 0}});
    if (!server) return server.error();
    return serve_to_browser(call, *server);
}

constexpr std::string_view gallery_notes = R"(It prints the address, and serves this machine alone until Ctrl-C.
The pages are plain files, in web/dist/gallery, which any static host can serve.

Example:
  wordmatter gallery --port 8000 --no-open
)";

constexpr int overlay_port = 9673;  // WORD on a telephone's keys

Status announce_overlay(const Server& server, const std::string& token) {
    if (Status printed = print(fmt::format("{}?token={}\n", server.address(), token)); !printed) return printed;
    say("Give that address to a Browser source in OBS, about 900 by 300, and drag it to where messages belong.");
    say("Each line of standard input is a message, and so is:");
    say(fmt::format("  curl -H 'Authorization: Bearer {}' --data-raw 'Welcome aboard' {}say", token, server.address()));
    say("Serving until Ctrl-C.");
    return {};
}

// The flag wins over the scene's own shadow, and that over the usual one.
Status add_shadow(const Call& call, const Background& background, Packed& packed) {
    const auto give = [&](std::string_view key, const Value& colour) {
        if (packed.scene.find(key) == nullptr) packed.scene[key] = Value::Object();
        packed.scene[key]["shadow_colour"] = colour;
    };
    if (call.has("shadow")) {
        if (const auto colour = read_colour("--shadow", call.value("shadow")); !colour) return colour.error();
        give("set", call.value("shadow"));
    } else if (const Value* const params = packed.scene.find("params");
               background.kind == Background::Kind::transparent &&
               (params == nullptr || params->find("shadow_colour") == nullptr)) {
        give("params", format_colour(shadow_for(packed.poster)));
    }
    return {};
}

Status run_overlay(const Call& call) {
    auto given = load_scene(call);
    if (!given) return given.error();
    const Result<LoadedScene> loaded = as_overlay(std::move(*given), call.has("background"));
    if (!loaded) return loaded.error();
    auto packed = pack(*loaded, loaded->document, Words::to_come);
    if (!packed) return packed.error();
    if (Status added = add_shadow(call, loaded->scene.background, *packed); !added) return added;
    auto site = read_site("overlay");
    if (!site) return site.error();
    const auto token = call.has("token") ? read_token("--token", call.value("token")) : kept_token("overlay-token");
    if (!token)
        return call.has("token") ? token.error()
                                 : Error{token.error().kind, token.error().message + "; or give --token"};

    Overlay overlay(*packed->effect, *loaded,
                    Value::Object{{"scene", packed->scene}, {"style", packed->style}, {"sound", packed->sound}});
    auto server = open_server(
        call, {.site = std::move(*site), .routes = overlay.routes(), .ports = {overlay_port}, .token = *token});
    if (!server) return server.error();
    if (Status resumed = overlay.resume(server->port()); !resumed) return resumed;
    if (Status announced = announce_overlay(*server, *token); !announced) return announced;
    std::jthread input([&](const std::stop_token& stop) { overlay.take_input(stop); });
    Status served = server->run();
    input.request_stop();
    input.join();
    overlay.report_waiting();
    return served;
}

constexpr std::string_view overlay_notes =
    R"(WHAT is an effect, a template or a scene file. It prints an address for a Browser
source in OBS, which stays the same from run to run. Each line of standard input
is one message, and so is each POST to /say that bears the token. The background
is transparent unless you give one. Messages that still wait at the end are kept
for the next overlay on the same port.

Examples:
  wordmatter overlay EFFECT
  tail -n 0 -F followers.txt | wordmatter overlay EFFECT --hold 4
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
        {"ograf",
         "WHAT [TEXT...] -o FOLDER [FLAGS]",
         "Write an EBU OGraf graphic for a broadcast system or an editor",
         any_number,
         {{"Output", {{"output", "FOLDER", "It also names the graphic", 'o'}}},
          scene_flags_without({"size", "fps", "mute", "pointer"})},
         with_an_effect("WHAT is an effect, a template or a scene file. Each TEXT is one passage.\n" +
                        std::string(ograf_notes)),
         run_ograf},
        {"gallery",
         "[FLAGS]",
         "Show the five pieces and the catalogue in the browser",
         0,
         {server_flags("On this machine alone [9672, or any free one]")},
         std::string(gallery_notes),
         run_gallery},
        {"overlay",
         "WHAT [FLAGS]",
         "Serve a transparent page for OBS that shows messages as they come",
         1,
         {{"Server",
           {{"port", "N", "On this machine alone [9673]"},
            {"token", "SECRET", "What each request must bear [one kept in your config folder]"}}},
          {"Page", {{"shadow", "COLOUR", "Round the words, or none [dark or pale, to suit them]"}}},
          scene_flags_without(
              {"size", "fps", "duration", "loop", "pointer", "image", "audio", "captions", "encoding"})},
         with_an_effect(std::string(overlay_notes)),
         run_overlay},
    };
}

}  // namespace wm
