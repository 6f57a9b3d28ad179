#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/demo.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/window/play.hpp"

namespace wm {
namespace {

Status run_play(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    auto loaded = load_scene(call);
    if (!loaded) return loaded.error();
    return play(std::move(*loaded), {call.value("record"), call.value("readings")}, *machine);
}

Status run_demo(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    return demo(call, *machine);
}

constexpr std::string_view play_notes = R"(
Keys: Space pause, R restart, F full screen, M mute, Q or Esc quit. An effect
may add its own, which "wordmatter describe" lists.

Examples:
  wordmatter play EFFECT "Touch me"
  wordmatter play EFFECT "By hand" --pointer live --record take.json
)";

constexpr std::string_view demo_notes =
    R"(The showreel has one shot of each effect, and each TEXT takes a shot in turn. In
the window, the pointer stirs the words and Tab cuts to the next shot. A file is
1280x720 at 30 fps. --duration, --in, --hold and --out are those of each shot.
If there is a demo.mp4 already, the reel is demo-1.mp4.

Examples:
  wordmatter demo
  wordmatter demo "Your words" -o reel.mp4
)";

}  // namespace

std::vector<Command> window_commands() {
    const FlagGroup play_flags{"Output",
                               {{"record", "FILE", "Save the scene, with all that you did in it"}, readings_flag}};
    const FlagGroup demo_flags{"Output",
                               {{"output", "OUT", "Write a reel, even if there is a display [demo.mp4]", 'o'}}};
    return {
        {"demo",
         "[TEXT...] [FLAGS]",
         "Play a showreel in a window or, with no display, into demo.mp4",
         any_number,
         {demo_flags, scene_flags_without({"preset", "set"}), machine_flags()},
         std::string(demo_notes),
         run_demo},
        {"play",
         "WHAT [TEXT...] [FLAGS]",
         "Play in a window, under your mouse or finger",
         any_number,
         {play_flags, scene_flags(), machine_flags()},
         notes_on_words(play_notes),
         run_play},
    };
}

}  // namespace wm
