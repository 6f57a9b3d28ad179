#include "hosts/window/play.hpp"

#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/window/input.hpp"
#include "hosts/window/player.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

constexpr Size default_size{1280, 720};

Result<std::optional<OutputFile>> open_if_named(const std::string& name) {
    if (name.empty()) return std::optional<OutputFile>();
    auto file = OutputFile::open(name);
    if (!file) return file.error();
    return std::optional(std::move(*file));
}

Status save_recording(const Stage& stage, OutputFile file, const std::string& name) {
    if (Status written = file.write(scene_file_text(stage.recording(), name)); !written) return written;
    const std::string closing_line = "Saved the recording to " + file.name();
    if (Status published = publish(std::move(file)); !published) return published;
    say(closing_line);
    return {};
}

}  // namespace

Status play(Show show, const PlayJob& job, const Machine& machine) {
    Scene& scene = show.scene;
    if (!show.size_given) scene.size = default_size;
    // Opened first, so that nobody performs for a file that cannot be written.
    auto recording = open_if_named(job.record);
    if (!recording) return recording.error();
    auto readings = open_if_named(job.readings);
    if (!readings) return readings.error();

    const auto window = Window::open(scene.size, machine);
    if (!window) return window.error();
    const auto opened = open_stage(show, (*window)->services(), {.live = true, .record = recording->has_value()});
    if (!opened) return opened.error();
    Stage& stage = **opened;

    // A loop's duration is its lap, and it goes round until the window is closed.
    Playback playback{{}, scene.loop ? std::nullopt : scene.duration, {}, false, scene.loop};
    if (show.fps_given || *readings) playback.fps = scene.fps;
    if (*readings) {
        playback.after_frame = [&](std::int64_t frame) { return (*readings)->write(readings_line(frame, stage)); };
    }
    Speaker speaker;
    speaker.muted = scene.mute;
    if (Status loaded = speaker.load_track(scene); !loaded) return loaded;
    treat_interrupts_as_requests();
    say(key_help(stage.effect(), speaker.has_track()));
    const auto ending = run_player(**window, speaker, stage, playback);

    // A performance cannot be given again, so it is saved whatever else has failed.
    if (*recording) {
        if (Status saved = save_recording(stage, std::move(**recording), job.record); !saved) return saved;
    }
    if (!ending) return ending.error();
    return *readings ? publish(std::move(**readings)) : Status();
}

Status play_in_turn(std::vector<Show> shows, const Machine& machine) {
    const auto window = Window::open(shows[0].size_given ? shows[0].scene.size : default_size, machine);
    if (!window) return window.error();
    Speaker speaker;
    speaker.muted = shows[0].scene.mute;
    if (Status loaded = speaker.load_track(shows[0].scene); !loaded) return loaded;
    treat_interrupts_as_requests();

    for (std::size_t turn = 0;; ++turn) {
        Show& show = shows[turn % shows.size()];
        show.scene.size = (*window)->size();
        const auto stage = open_stage(show, (*window)->services(), {.live = true});
        if (!stage) return stage.error();
        if (turn < shows.size()) say(show.scene.effect + ". " + key_help((*stage)->effect(), speaker.has_track()));
        const Playback playback{show.fps_given ? std::optional(show.scene.fps) : std::nullopt,
                                show.scene.duration,
                                {},
                                true,
                                show.scene.loop};
        const auto ending = run_player(**window, speaker, **stage, playback);
        if (!ending) return ending.error();
        if (*ending == Ending::quit) return {};
    }
}

}  // namespace wm
