#include "hosts/cli/batch_command.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/render_job.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "platform/file_error.hpp"
#include "platform/transcript_file.hpp"

namespace wm {
namespace {

Status run_render(const Call& call) {
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    const auto loaded = load_scene(call);
    if (!loaded) return loaded.error();
    const auto job = read_render_job(call);
    if (!job) return job.error();
    return render(*loaded, *job, *machine);
}

// It is `render`, with the style as what to play.
Status run_caption(const Call& call) {
    if (call.words.size() < 2)
        return bad_input("caption: name a video, and then its subtitles, as in: caption talk.mp4 talk.srt -o out.mp4");
    if (!call.has("output")) return bad_input("caption: no output is named; add -o captioned.mp4");
    if (!names_a_video(call.words[0])) {
        return file_error(call.words[0], names_a_video(call.words[1])
                                             ? "is not a video; name the video first, and then its subtitles"
                                             : "is not a video such as .mp4, .mov or .mkv; for a song, use: render "
                                               "lyrics --captions FILE --audio SONG");
    }
    Call rendering = call;
    rendering.words = {call.has("style") ? call.value("style") : "clean"};
    rendering.flags["background"] = {call.words[0]};
    rendering.flags["captions"] = {call.words[1]};
    return run_render(rendering);
}

Status run_transcript(const Call& call) {
    if (call.words.empty()) return bad_input("transcript: name a subtitle file, such as talk.srt");
    const auto transcript = read_transcript_file(call.words[0], call.value("encoding"));
    if (!transcript) return transcript.error();
    std::ranges::for_each(transcript->warnings, warn);
    return print(transcript_text(*transcript));
}

FlagGroup output_flags(Flag output, std::initializer_list<Flag> more) {
    FlagGroup group{"Output", content_flags()};
    group.flags.insert(group.flags.begin(), output);
    group.flags.insert(group.flags.end(), more);
    group.flags.push_back({"progress", "", "Progress as JSON lines on standard error, for a program"});
    return group;
}

constexpr std::string_view render_notes = R"(
Formats:
  .mp4             Plays anywhere; no transparency
  .mov .webm .mkv  With alpha: ProRes for editors, VP9 for OBS, lossless FFV1
  .gif .webp .apng For chats and pages: small, unless you give --size and --fps
  .png             One frame, or with a name such as frames/%04d.png, all
  .jpg             One frame; no transparency

Examples:
  wordmatter render EFFECT "Stay" "a little" "longer" -o stay.mp4
  wordmatter render EFFECT "Open late" --size 1080x1920 -o poster.png
  wordmatter render EFFECT "Live" --background transparent -o live.mov
  wordmatter render lower-third --field name="Your name" -o third.mov
  wordmatter render take.json --at 2.5 -o still.png
)";

constexpr std::string_view caption_notes =
    R"(TRANSCRIPT is SRT, WebVTT, LRC, ASS, or JSON from Whisper or one of its kin. The
video keeps every frame, its timing and its sound. "wordmatter list --templates"
has the styles.

Examples:
  wordmatter caption talk.mp4 talk.srt -o captioned.mp4
  wordmatter caption clip.mov clip.json --style pill --keywords free -o out.mp4
  wordmatter caption talk.mp4 talk.srt --font Anton --set valign=top -o out.mp4
)";

constexpr std::string_view transcript_notes =
    R"(It prints JSON with the times of every word, which you can correct and then use
as the captions.

Example:
  wordmatter transcript talk.srt > talk.json
)";

constexpr std::string_view batch_notes =
    R"(WHAT is an effect, a template or a scene file. The table's columns are "text" and
any field, flag or parameter. A blank cell empties a field of text, and leaves
all else to the flags here. In PATTERN, {name} is the cell in the column "name",
and {row} is the row's number. Every row is checked before one is rendered, and
those that are unchanged are skipped.

Examples:
  wordmatter batch EFFECT names.csv --background transparent -o 'out/{name}.mov'
  wordmatter batch brand.json quotes.csv --shard 1/4 -o 'out/{row}.png'
)";

}  // namespace

std::vector<Command> export_commands() {
    const FlagGroup render_flags =
        output_flags({"output", "OUT", "A file of a format below, or - for raw RGBA", 'o'},
                     {{"shard", "I/N", "The I-th of N parts of the frames, from 1"}, readings_flag});
    const FlagGroup batch_flags = output_flags(
        {"output", "PATTERN", "Each row's file, such as 'out/{name}.mov'", 'o'},
        {{"shard", "I/N", "The I-th of N parts of the rows, from 1"}, {"force", "", "Render unchanged rows again"}});
    const FlagGroup caption_flags =
        output_flags({"output", "OUT", "The captioned video: .mp4, .mov, .webm or .mkv", 'o'},
                     {{"style", "WHAT", "A caption style, an effect or a scene file [clean]"},
                      {"shard", "I/N", "The I-th of N parts of the frames, from 1"}});
    return {
        {"render",
         "WHAT [TEXT...] -o OUT [FLAGS]",
         "Write a video, a still, numbered PNGs or raw frames",
         any_number,
         {render_flags, scene_flags(), machine_flags()},
         notes_on_words(render_notes),
         run_render},
        {"caption",
         "VIDEO TRANSCRIPT -o OUT [FLAGS]",
         "Put word-by-word captions on a video",
         2,
         {caption_flags,
          scene_flags_without({"markup", "image", "tagline", "captions", "background", "loop", "speed", "pointer"}),
          machine_flags()},
         std::string(caption_notes),
         run_caption},
        {"transcript",
         "FILE [--encoding NAME]",
         "Print subtitles as they were understood",
         1,
         {{"Input", {encoding_flag}}},
         std::string(transcript_notes),
         run_transcript},
        {"batch",
         "WHAT TABLE.csv -o PATTERN [FLAGS]",
         "Render once for each row of a table",
         2,
         {batch_flags, scene_flags_without({"markup"}), machine_flags()},
         with_an_effect(std::string(batch_notes)),
         run_batch_command},
    };
}

}  // namespace wm
