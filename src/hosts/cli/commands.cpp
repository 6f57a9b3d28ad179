#include "hosts/cli/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <thread>

#include "core/limits.hpp"
#include "core/reading.hpp"
#include "hosts/cli/demo.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/reference.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/render.hpp"
#include "hosts/page/page.hpp"
#include "hosts/window/play.hpp"

namespace wm {
namespace {

constexpr int most_threads = 256;
constexpr std::size_t any_number = SIZE_MAX;

FlagGroup machine_flags() {
    return {"Machine",
            {{"device", "NAME", "auto, cpu or gl [auto: gl only for a window on a GPU]"},
             {"threads", "N", "For the cpu device [all cores]"}}};
}

Result<Machine> read_machine(const Call& call) {
    Machine machine{.threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads)};
    if (call.has("device")) {
        constexpr std::array<std::string_view, 3> names{"auto", "cpu", "gl"};
        const Status read = store(read_choice("--device", call.value("device"), names), machine.device);
        if (!read) return read.error();
    }
    if (call.has("threads")) {
        const Status read =
            store(read_whole_number("--threads", call.value("threads"), {1, most_threads}), machine.threads);
        if (!read) return read.error();
    }
    return machine;
}

// Either end may be left out.
Result<FrameRange> read_frames(const std::string& text) {
    const Error wrong = is_not("--frames", text, "a range of frames", "A:B for frames A to B-1, such as 0:60");
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) return wrong;
    const auto read_end = [](const std::string& end, auto& target) {
        return end.empty() ||
               store(read_whole_number("--frames", end, {0.0, limits::seconds * limits::highest_fps}), target);
    };
    FrameRange range;
    if (!read_end(text.substr(0, colon), range.first) || !read_end(text.substr(colon + 1), range.end)) return wrong;
    if (range.end && *range.end <= range.first) return wrong;
    return range;
}

Status check_apart(const Call& call, std::string_view first, std::string_view second) {
    if (!same_destination(call.value(first), call.value(second))) return {};
    return bad_input(
        fmt::format("{}: --{} and --{} both name it; give each its own", call.value(first), first, second));
}

Result<RenderJob> read_render_job(const Call& call) {
    if (!call.has("output")) return bad_input("render: no output is named; add -o out.mp4 or -o out.png");
    if (call.has("at") && call.has("frames")) return bad_input("render: --at and --frames do not go together; use one");
    if (Status apart = check_apart(call, "output", "readings"); !apart) return apart.error();
    RenderJob job{call.value("output"), call.value("readings"), {}, {}};
    Status read;
    if (call.has("at")) read = store(read_number("--at", call.value("at"), {0.0, limits::seconds}, "s"), job.at);
    if (call.has("frames")) read = store(read_frames(call.value("frames")), job.frames);
    if (!read) return read.error();
    return job;
}

Status run_render(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    const auto show = load_show(call);
    if (!show) return show.error();
    const auto job = read_render_job(call);
    if (!job) return job.error();
    return render({&*show, 1}, *job, *machine);
}

Status run_play(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    auto show = load_show(call);
    if (!show) return show.error();
    if (Status apart = check_apart(call, "record", "readings"); !apart) return apart;
    return play(std::move(*show), {call.value("record"), call.value("readings")}, *machine);
}

Status run_page(const Call& call) {
    const auto show = load_show(call);
    if (!show) return show.error();
    if (!call.has("output")) return bad_input("page: no output is named; add -o out.html");
    return write_page(*show, call.value("output"));
}

Status run_demo(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    return demo(call, *machine);
}

Status run_list(const Call& call) { return print(call.has("json") ? effects_as_json() : effects_as_text()); }

Status run_describe(const Call& call) {
    if (call.words.empty()) return effect_missing();
    const auto effect = find_effect(call.words.front());
    if (!effect) return effect.error();
    if (call.has("json") && call.has("markdown")) {
        return bad_input("describe: --json and --markdown do not go together; use one");
    }
    if (call.has("json")) return print(effect_as_json(**effect));
    return print(call.has("markdown") ? effect_as_markdown(**effect) : effect_as_text(**effect));
}

Status run_schema(const Call& /*call*/) { return print(schema_as_json()); }

// Examples say EFFECT where an effect's name goes, since a host knows none.
std::string with_an_effect(std::string text) {
    constexpr std::string_view mark = "EFFECT";
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
        text.replace(at, mark.size(), all_effects().front().name);
    }
    return text;
}

const std::string about_words = R"(WHAT is an effect or a scene file. Each TEXT is one passage, and - reads passages
from standard input, one a line. With no text, the effect plays its sample.
)";

const std::string render_notes = about_words + R"(
Examples:
  wordmatter render EFFECT "Stay" "a little" "longer" -o stay.mp4
  wordmatter render EFFECT "Open late" --size 1080x1920 -o poster.png
  wordmatter render EFFECT "Live" --background transparent -o frames/%04d.png
  wordmatter render take.json --at 2.5 -o still.png
)";

const std::string play_notes = about_words + R"(
Keys: Space pause, R restart, F full screen, M mute, Q or Esc quit. An effect
may add its own, which "wordmatter describe" lists.

Examples:
  wordmatter play EFFECT "Touch me"
  wordmatter play EFFECT "By hand" --pointer live --record take.json
)";

const std::string demo_notes = R"(Each TEXT is one passage. In the window, move the pointer to take over, and press
Tab for the next effect. A reel is 1280x720 at 30 fps, and --duration is each
effect's share of it.

Examples:
  wordmatter demo
  wordmatter demo "Your words" -o reel.mp4
)";

const std::string page_notes = about_words + R"(The page fills its window, and works from disk with no network.

Example:
  wordmatter page EFFECT "Open late" -o open.html
)";

FlagGroup scene_flags_without(std::array<std::string_view, 2> names) {
    FlagGroup group = scene_flags();
    std::erase_if(group.flags, [&](const Flag& flag) { return std::ranges::count(names, flag.name) > 0; });
    return group;
}

constexpr Flag json_flag{"json", "", "As JSON"};
constexpr Flag readings_flag{"readings", "FILE", "What the simulation measures, one JSON line a frame"};

}  // namespace

std::vector<Command> all_commands() {
    const FlagGroup render_flags{"Output",
                                 {{"output", "OUT", "x.mp4, x.png, frames/%04d.png, or - for raw RGBA", 'o'},
                                  {"at", "S", "One frame, at that time [x.png: the poster]"},
                                  {"frames", "A:B", "Frames A to B-1, under their own numbers [all]"},
                                  readings_flag}};
    const FlagGroup play_flags{"Output",
                               {{"record", "FILE", "Save the scene, with all that you did in it"}, readings_flag}};
    const FlagGroup describe_flags{"Output", {json_flag, {"markdown", "", "As Markdown tables"}}};
    const FlagGroup demo_flags{"Output",
                               {{"output", "OUT", "Write a reel, even if there is a display [demo.mp4]", 'o'}}};
    return {
        {"demo",
         "[TEXT...] [FLAGS]",
         "Show every effect in a window or, with no display, in demo.mp4",
         any_number,
         {demo_flags, scene_flags_without({"preset", "set"}), machine_flags()},
         demo_notes,
         run_demo},
        {"render",
         "WHAT [TEXT...] -o OUT [FLAGS]",
         "Write a video, a still, numbered PNGs or raw frames",
         any_number,
         {render_flags, scene_flags(), machine_flags()},
         with_an_effect(render_notes),
         run_render},
        {"play",
         "WHAT [TEXT...] [FLAGS]",
         "Play in a window, under your mouse or finger",
         any_number,
         {play_flags, scene_flags(), machine_flags()},
         with_an_effect(play_notes),
         run_play},
        {"page",
         "WHAT [TEXT...] -o OUT.html [FLAGS]",
         "Write one self-contained web page",
         any_number,
         {{"Output", {{"output", "OUT.html", "Or - for standard output", 'o'}}}, scene_flags_without({"size", "fps"})},
         with_an_effect(page_notes),
         run_page},
        {"list",
         "[--json]",
         "List the effects",
         0,
         {{"Output", {json_flag}}},
         "Example:\n  wordmatter list --json\n",
         run_list},
        {"describe",
         "EFFECT [--json | --markdown]",
         "Show an effect's parameters, presets, keys and readings",
         1,
         {describe_flags},
         with_an_effect("Example:\n  wordmatter describe EFFECT\n"),
         run_describe},
        {"schema",
         "",
         "Print the JSON Schema of scene files",
         0,
         {},
         "Example:\n  wordmatter schema > scene.schema.json\n",
         run_schema},
    };
}

std::string overview() {
    std::string text = "Puts your words into a physical simulation.\n\nUsage: wordmatter COMMAND ...\n\nCommands:\n";
    for (const Command& command : all_commands()) text += fmt::format("  {:10}{}\n", command.name, command.summary);
    return text + "\nEffects:\n" + effects_as_text("  ") + with_an_effect(R"(
Examples:
  wordmatter demo
  wordmatter render EFFECT "Stay" "a little" "longer" -o stay.mp4
  wordmatter play EFFECT "Touch me"
  wordmatter describe EFFECT

"wordmatter COMMAND --help" lists a command's flags; --version gives the version.
)");
}

}  // namespace wm
