#include "hosts/window/play.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "hosts/common/console.hpp"
#include "hosts/live/live_player.hpp"
#include "hosts/window/input.hpp"
#include "hosts/window/window.hpp"

namespace wm {
namespace {

constexpr Size default_size{1280, 720};
constexpr double longest_sleep = 0.02;  // seconds; a key press may wait this long

// Shows one player in a window.
class WindowOutput final : public LiveOutput {
  public:
    explicit WindowOutput(Window& window) : window_(window) {}

    void take_events(ScenePlayer& player, double seconds, const std::function<void(Control)>& obey) override {
        // SDL_WaitEventTimeout is avoided because it wakes itself through a second connection to X. A busy server may
        // take that message after the window has closed, and Xlib then ends the program with an error.
        SDL_Delay(static_cast<Uint32>(std::ceil(std::min(seconds, longest_sleep) * 1000.0)));
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const Control control = handle_input(event, player, window_.size());
            control == Control::full_screen ? window_.toggle_full_screen() : obey(control);
        }
    }

    void follow_size(ScenePlayer& player) override {
        const Size size = window_.size();
        if (std::exchange(size_, size) != size) player.fit_screen(size);
    }

    Status show(ScenePlayer& player) override {
        Status shown = window_.show(player);
        if (shown) print_warnings(player, window_.services().typesetter);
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

Status play(LoadedScene loaded, const PlayJob& job, const Machine& machine) {
    Scene& scene = loaded.scene;
    if (!loaded.size_given) scene.size = loaded.size_like(default_size);
    auto files = PlayFiles::open(job);
    if (!files) return files.error();

    const auto window = Window::open(scene.size, machine);
    if (!window) return window.error();
    const auto opened = open_player(loaded, (*window)->services(), {.live = true, .record = files->records()});
    if (!opened) return opened.error();
    ScenePlayer& player = **opened;

    // A looping scene plays until the window is closed, since its duration is only the length of one pass.
    LivePlan plan{{}, scene.loop ? std::nullopt : loaded.duration(), {}, false, scene.loop};
    if (loaded.fps_given || files->reads()) plan.fps = scene.fps;
    plan.before_restart = [&] { return files->save_recording(player); };
    plan.after_frame = [&](std::int64_t frame) { return files->note(frame, player); };
    Speaker speaker;
    speaker.muted = scene.mute;
    if (Status read = speaker.load_track(loaded); !read) return read;
    treat_interrupts_as_requests();
    say(key_help(player.effect(), speaker.has_track()));
    WindowOutput output(**window);
    on_losing_the_display = [&] {
        if (const Status saved = files->finish(player, {}); !saved) report(saved.error());
    };
    std::atexit([] {
        if (on_losing_the_display) on_losing_the_display();
    });
    const auto ending = run_live_player(output, speaker, player, plan);
    on_losing_the_display = nullptr;
    return files->finish(player, ending ? Status() : ending.error());
}

Status play_showreel(LoadedScene loaded, const Machine& machine) {
    Scene& scene = loaded.scene;
    if (!loaded.size_given) scene.size = loaded.size_like(default_size);
    const auto window = Window::open(scene.size, machine);
    if (!window) return window.error();
    const auto player = open_player(loaded, (*window)->services(), {.live = true});
    if (!player) return player.error();

    LivePlan plan{.fps = loaded.fps_given ? std::optional(scene.fps) : std::nullopt,
                  .duration = {},
                  .after_frame = {},
                  .loops = scene.loop};
    for (const Passage& shot : scene.text) plan.shots.push_back(shot.look.effect);
    Speaker speaker;
    speaker.muted = scene.mute;
    if (Status read = speaker.load_track(loaded); !read) return read;
    treat_interrupts_as_requests();
    say("Keys: Tab the next effect, Space pause, R restart, F full screen, M mute, Q or Esc quit");
    WindowOutput output(**window);
    const auto ending = run_live_player(output, speaker, **player, plan);
    return ending ? Status() : ending.error();
}

}  // namespace wm
