#include "core/limits.hpp"
#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/export/render.hpp"

namespace wm {
namespace {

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

constexpr std::string_view render_notes = R"(
Examples:
  wordmatter render EFFECT "Stay" "a little" "longer" -o stay.mp4
  wordmatter render EFFECT "Open late" --size 1080x1920 -o poster.png
  wordmatter render EFFECT "Live" --background transparent -o frames/%04d.png
  wordmatter render take.json --at 2.5 -o still.png
)";

}  // namespace

std::vector<Command> export_commands() {
    const FlagGroup render_flags{"Output",
                                 {{"output", "OUT", "x.mp4, x.png, frames/%04d.png, or - for raw RGBA", 'o'},
                                  {"at", "S", "One frame, at that time [x.png: the poster]"},
                                  {"frames", "A:B", "Frames A to B-1, under their own numbers [all]"},
                                  readings_flag}};
    return {
        {"render",
         "WHAT [TEXT...] -o OUT [FLAGS]",
         "Write a video, a still, numbered PNGs or raw frames",
         any_number,
         {render_flags, scene_flags(), machine_flags()},
         notes_on_words(render_notes),
         run_render},
    };
}

}  // namespace wm
