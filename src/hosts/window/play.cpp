#include "hosts/window/play.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "hosts/common/console.hpp"
#include "hosts/live/player.hpp"
#include "hosts/window/input.hpp"
#include "hosts/window/window.hpp"

namespace wm {
namespace {

constexpr Size default_size{1280, 720};
constexpr double longest_sleep = 0.02;  // seconds, which a key may have to wait

// For one stage.
class WindowVenue final : public Venue {
  public:
    explicit WindowVenue(Window& window) : window_(window) {}

    void take_events(Stage& stage, double seconds, const std::function<void(Control)>& obey) override {
        // SDL's own wait wakes itself through a second connection to X. A busy server may take that message after
        // the window has closed, and Xlib then ends the program with an error.
        SDL_Delay(static_cast<Uint32>(std::ceil(std::min(seconds, longest_sleep) * 1000.0)));
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const Control control = handle_input(event, stage, window_.size());
            control == Control::full_screen ? window_.toggle_full_screen() : obey(control);
        }
    }

    void follow_size(Stage& stage) override {
        const Size size = window_.size();
        if (std::exchange(size_, size) != size) stage.fit_screen(size);
    }

    Status show(Stage& stage) override {
        Status shown = window_.show(stage);
        if (shown) print_warnings(stage, window_.services().typesetter);
        return shown;
    }

    bool is_hidden() const override { return window_.is_minimised(); }
    double refresh_rate() const override { return window_.refresh_rate(); }
    void set_title(const std::string& title) override { window_.set_title(title); }

  private:
    Window& window_;
    Size size_;
};

// Xlib calls exit() when its server goes away, as it does at a log-out or when an SSH link drops. This runs then.
std::function<void()> on_losing_the_display;

}  // namespace

Status play(Show show, const PlayJob& job, const Machine& machine) {
    Scene& scene = show.scene;
    if (!show.size_given) scene.size = default_size;
    auto files = PlayFiles::open(job);
    if (!files) return files.error();

    const auto window = Window::open(scene.size, machine);
    if (!window) return window.error();
    const auto opened = open_stage(show, (*window)->services(), {.live = true, .record = files->records()});
    if (!opened) return opened.error();
    Stage& stage = **opened;

    // A loop's duration is its lap, and it goes round until the window is closed.
    PlayerPlan plan{{}, scene.loop ? std::nullopt : scene.duration, {}, false, scene.loop};
    if (show.fps_given || files->reads()) plan.fps = scene.fps;
    plan.before_restart = [&] { return files->save_take(stage); };
    plan.after_frame = [&](std::int64_t frame) { return files->note(frame, stage); };
    Speaker speaker;
    speaker.muted = scene.mute;
    if (Status loaded = speaker.load_track(scene); !loaded) return loaded;
    treat_interrupts_as_requests();
    say(key_help(stage.effect(), speaker.has_track()));
    WindowVenue venue(**window);
    on_losing_the_display = [&] {
        if (const Status saved = files->finish(stage, {}); !saved) report(saved.error());
    };
    std::atexit([] {
        if (on_losing_the_display) on_losing_the_display();
    });
    const auto ending = run_player(venue, speaker, stage, plan);
    on_losing_the_display = nullptr;
    return files->finish(stage, ending ? Status() : ending.error());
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
        const PlayerPlan plan{show.fps_given ? std::optional(show.scene.fps) : std::nullopt,
                              show.scene.duration,
                              {},
                              true,
                              show.scene.loop};
        WindowVenue venue(**window);
        const auto ending = run_player(venue, speaker, **stage, plan);
        if (!ending) return ending.error();
        if (*ending == Ending::quit) return {};
    }
}

}  // namespace wm
