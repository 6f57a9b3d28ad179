#include "hosts/terminal/term.hpp"

#include <utility>

#include "core/limits.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/environment.hpp"
#include "hosts/terminal/venue.hpp"

namespace wm::terminal {
namespace {

constexpr FrameRate usual_fps{30, 1};

// A passage a line.
std::string plain_text(const Scene& scene) {
    if (scene.text.empty() && !scene.image.empty()) return "";
    std::string text;
    for (const std::string& passage : scene.text.empty() ? (*find_effect(scene.effect))->sample.passages : scene.text) {
        text += passage + '\n';
    }
    return text;
}

PlayerPlan plan_of(const Show& show) {
    const Scene& scene = show.scene;
    return {show.fps_given ? scene.fps : usual_fps, scene.loop ? std::nullopt : scene.duration, {}, false, scene.loop};
}

Status play_live(const Show& show, TerminalVenue& venue, Speaker& speaker, PlayFiles& files) {
    const auto opened = venue.open(show, plain_text(show.scene));
    if (!opened) return opened.error();
    Stage& stage = **opened;
    PlayerPlan plan = plan_of(show);
    plan.before_restart = [&] { return files.save_take(stage); };
    plan.after_frame = [&](std::int64_t frame) { return files.note(frame, stage); };
    const auto ending = run_player(venue, speaker, stage, plan);
    venue.close();
    return files.finish(stage, ending ? Status() : ending.error());
}

// A poster shows one passage, so the user's become one.
Status play_once(Show show, TerminalVenue& venue, Speaker& speaker, PlayFiles& files) {
    Scene& scene = show.scene;
    if (scene.text.size() > 1) {
        std::string joined = plain_text(scene);
        joined.pop_back();
        scene.text = {std::move(joined)};
        scene.passage_times.clear();
    }
    scene.pointer = PointerMode::performer;
    scene.track.clear();
    scene.loop = false;
    const double longest = std::exchange(scene.duration, {}).value_or(limits::seconds);
    std::erase_if(scene.events, [](const Event& event) { return !std::holds_alternative<ParamChange>(event.what); });
    const auto opened = venue.open(show, plain_text(scene));
    if (!opened) return opened.error();
    Stage& stage = **opened;

    PlayerPlan plan = plan_of(show);
    plan.duration = std::min(stage.poster_time(), longest);
    plan.after_frame = [&](std::int64_t frame) { return files.note(frame, stage); };
    const auto ending = run_player(venue, speaker, stage, plan);
    stage.play_to(stage.poster_time());
    venue.show_in_full(stage);
    venue.close();
    return files.finish(stage, ending ? Status() : ending.error());
}

// An effect that refuses the text is passed over, unless it is the first.
Status play_in_turn(const std::vector<Show>& shows, TerminalVenue& venue, Speaker& speaker) {
    for (std::size_t turn = 0;; ++turn) {
        const Show& show = shows[turn % shows.size()];
        const auto stage = venue.open(show, plain_text(show.scene));
        if (!stage && turn % shows.size() == 0) return stage.error();
        if (!stage) continue;
        PlayerPlan plan = plan_of(show);
        plan.in_turn = true;
        plan.duration = show.scene.loop ? std::optional((*stage)->length()) : show.scene.duration;
        const auto ending = run_player(venue, speaker, **stage, plan);
        if (!ending) return ending.error();
        if (*ending == Ending::quit) break;
    }
    venue.close();
    return {};
}

Status print_plain(const Show& show, const Job& job) {
    if (!job.files.record.empty() || !job.files.readings.empty()) {
        if (const auto files = PlayFiles::open(job.files); !files) return files.error();
        warn("there is no terminal to play in, so nothing is recorded");
    }
    return print(plain_text(show.scene));
}

}  // namespace

Status play(const std::vector<Show>& shows, const Job& job) {
    const Show& show = shows.front();
    if (!can_draw()) return print_plain(show, job);
    if (job.graphics == Graphics::kitty && Abilities::of_environment().is_multiplexer) {
        return bad_input("--graphics: tmux and screen do not show kitty's; use blocks");
    }
    auto tty = Tty::open();
    if (!tty) return tty.error();
    const Size size = tty->size();
    if (Display{.cells = {size.width, size.height - (job.mode == Mode::once ? 1 : 0)}, .cell_pixels = {}}.is_tiny()) {
        return print_plain(show, job);
    }

    auto files = PlayFiles::open(job.files);
    if (!files) return files.error();
    // Nobody expects a drum from a greeting or a screensaver, or in the room of another machine.
    Speaker speaker;
    speaker.muted = show.scene.mute || (job.mode != Mode::play && show.scene.audio.empty()) || is_set("SSH_CONNECTION");
    if (Status loaded = speaker.load_track(show.scene); !loaded) return loaded;

    treat_interrupts_as_requests();
    TerminalVenue venue(std::move(*tty), job);
    if (job.mode == Mode::screensaver) return play_in_turn(shows, venue, speaker);
    return job.mode == Mode::once ? play_once(show, venue, speaker, *files) : play_live(show, venue, speaker, *files);
}

}  // namespace wm::terminal
