#include "hosts/terminal/term.hpp"

#include <utility>

#include "core/limits.hpp"
#include "core/passages.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/environment.hpp"
#include "hosts/terminal/terminal_output.hpp"

namespace wm::terminal {
namespace {

constexpr FrameRate usual_fps{30, 1};

// The scene's text, with one passage on each line.
std::string plain_text(const Scene& scene) {
    std::string text;
    for (const SceneLayer* layer : scene.shown_layers()) {
        if (layer->text.empty() && layer->image.empty()) {
            const auto effect = find_effect(layer->effect);
            for (const std::string& passage : effect ? (*effect)->sample.passages : std::vector<std::string>())
                text += passage + '\n';
        }
        for (const Passage& passage : layer->text) text += passage.text + '\n';
        if (layer->tagline) text += layer->tagline->text + '\n';
    }
    return text;
}

LivePlan plan_of(const LoadedScene& loaded) {
    const Scene& scene = loaded.scene;
    return {
        loaded.fps_given ? scene.fps : usual_fps, scene.loop ? std::nullopt : scene.duration, {}, false, scene.loop};
}

Status play_live(const LoadedScene& loaded, TerminalOutput& output, Speaker& speaker, PlayFiles& files) {
    const auto opened = output.open(loaded, plain_text(loaded.scene));
    if (!opened) return opened.error();
    ScenePlayer& player = **opened;
    LivePlan plan = plan_of(loaded);
    plan.before_restart = [&] { return files.save_recording(player); };
    plan.after_frame = [&](std::int64_t frame) { return files.note(frame, player); };
    const auto ending = run_live_player(output, speaker, player, plan);
    output.close();
    return files.finish(player, ending ? Status() : ending.error());
}

// The final still shows only one passage, so the user's passages are joined into one.
Status play_once(LoadedScene loaded, TerminalOutput& output, Speaker& speaker, PlayFiles& files) {
    Scene& scene = loaded.scene;
    merge_passages(scene.main_layer().text);
    scene.pointer = PointerMode::autoplay;
    scene.track.clear();
    scene.loop = false;
    const double longest = std::exchange(scene.duration, {}).value_or(limits::seconds);
    std::erase_if(scene.events, [](const Event& event) { return !std::holds_alternative<ParamChange>(event.what); });
    const auto opened = output.open(loaded, plain_text(scene));
    if (!opened) return opened.error();
    ScenePlayer& player = **opened;

    LivePlan plan = plan_of(loaded);
    plan.duration = std::min(player.poster_time(), longest);
    plan.after_frame = [&](std::int64_t frame) { return files.note(frame, player); };
    const auto ending = run_live_player(output, speaker, player, plan);
    player.play_to(player.poster_time());
    output.show_in_full(player);
    output.close();
    return files.finish(player, ending ? Status() : ending.error());
}

// An effect that refuses the text is passed over, unless it is the first.
Status play_in_turn(const std::vector<LoadedScene>& scenes, TerminalOutput& output, Speaker& speaker) {
    for (std::size_t turn = 0;; ++turn) {
        const LoadedScene& loaded = scenes[turn % scenes.size()];
        const auto player = output.open(loaded, plain_text(loaded.scene));
        if (!player && turn % scenes.size() == 0) return player.error();
        if (!player) continue;
        LivePlan plan = plan_of(loaded);
        plan.in_turn = true;
        plan.duration = loaded.scene.loop ? std::optional((*player)->length()) : loaded.scene.duration;
        const auto ending = run_live_player(output, speaker, **player, plan);
        if (!ending) return ending.error();
        if (*ending == Ending::quit) break;
    }
    output.close();
    return {};
}

Status print_plain(const LoadedScene& loaded, const TerminalJob& job) {
    if (!job.files.record.empty() || !job.files.readings.empty()) {
        if (const auto files = PlayFiles::open(job.files); !files) return files.error();
        warn("there is no terminal to play in, so nothing is recorded");
    }
    return print(plain_text(loaded.scene));
}

}  // namespace

Status play(const std::vector<LoadedScene>& scenes, const TerminalJob& job) {
    const LoadedScene& loaded = scenes.front();
    if (!can_draw()) return print_plain(loaded, job);
    if (job.graphics == Graphics::kitty && Abilities::of_environment().is_multiplexer) {
        return bad_input("--graphics: tmux and screen do not show kitty's; use blocks");
    }
    auto tty = Tty::open();
    if (!tty) return tty.error();
    const Size size = tty->size();
    if (Display{.cells = {size.width, size.height - (job.mode == Mode::once ? 1 : 0)}, .cell_pixels = {}}.is_tiny()) {
        return print_plain(loaded, job);
    }

    auto files = PlayFiles::open(job.files);
    if (!files) return files.error();
    // Sound is muted for a greeting or a screensaver, where nobody expects it, and over SSH, where it would play on the
    // remote machine.
    Speaker speaker;
    speaker.muted =
        loaded.scene.mute || (job.mode != Mode::play && loaded.scene.audio.empty()) || is_set("SSH_CONNECTION");
    if (Status read = speaker.load_track(loaded); !read) return read;

    treat_interrupts_as_requests();
    TerminalOutput output(std::move(*tty), job);
    if (job.mode == Mode::screensaver) return play_in_turn(scenes, output, speaker);
    return job.mode == Mode::once ? play_once(loaded, output, speaker, *files)
                                  : play_live(loaded, output, speaker, *files);
}

}  // namespace wm::terminal
