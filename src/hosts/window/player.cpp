#include "hosts/window/player.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "hosts/common/console.hpp"
#include "hosts/common/interrupt.hpp"
#include "hosts/window/input.hpp"

namespace wm {
namespace {

// In seconds. Dropping time makes a track jump back, so with one the picture skips much further to keep up.
constexpr double longest_step_with_track = 1.0;
// The longest sleep: an interrupt is noticed within it, and no time is dropped between slow frames.
constexpr double longest_wait = 0.08;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

class Player {
  public:
    Player(Window& window, Speaker& speaker, Stage& stage, const Playback& playback)
        : window_(window), speaker_(speaker), stage_(stage), playback_(playback) {}

    Result<Ending> run() {
        show_title();
        while (true) {
            take_events();
            if (quit_ || finish_requested()) return Ending::quit;
            if (playback_.in_turn && ended_) return Ending::time_up;
            pass_time();
            speaker_.follow(is_running() && frame_ >= 0 ? std::optional(played_) : std::nullopt,
                            playback_.loops ? std::optional(stage_.length()) : std::nullopt);
            const bool due = is_running() && seconds_until_due() <= 0.0;
            if (due && !step()) return Ending::time_up;
            if (!due && !(stale_ && !is_running() && !window_.is_minimised())) continue;

            stale_ = false;
            if (Status shown = window_.show(stage_); !shown) return shown.error();
            print_warnings(stage_, window_.services().typesetter);
            // Time starts with the first picture, however long that took.
            if (due && frame_ == 0) {
                clock_ = now();
                speaker_.follow(0.0, {});
            }
            if (!due || !playback_.after_frame) continue;
            if (Status noted = playback_.after_frame(frame_); !noted) return noted.error();
        }
    }

  private:
    bool is_running() const { return !paused_ && !window_.is_minimised(); }

    double seconds_until_due() const {
        if (frame_ < 0) return 0.0;
        if (playback_.fps) return playback_.fps->time_of(frame_ + 1) - played_;
        // A little early, so that where the display waits for its refresh, it sets the pace.
        return stage_.time() + 0.9 / window_.refresh_rate() - played_;
    }

    // Sleeps until the next frame is due or something happens.
    void take_events() {
        const double wait = is_running() ? seconds_until_due() - (now() - clock_) : longest_wait;
        const auto milliseconds = static_cast<int>(std::ceil(std::clamp(wait, 0.0, longest_wait) * 1000.0));
        SDL_Event event;
        for (int got = SDL_WaitEventTimeout(&event, milliseconds); got != 0; got = SDL_PollEvent(&event)) {
            obey(handle_input(event, stage_, window_.size()));
        }
    }

    void obey(Control control) {
        switch (control) {
            case Control::nothing:
                break;
            case Control::redraw:
                stale_ = true;
                break;
            case Control::pause:
                paused_ = !paused_;
                show_title();
                break;
            case Control::restart:
                stage_.restart();
                played_ = 0.0;
                frame_ = -1;
                paused_ = false;
                show_title();
                break;
            case Control::full_screen:
                window_.toggle_full_screen();
                break;
            case Control::mute:
                speaker_.muted = !speaker_.muted;
                show_title();
                break;
            case Control::skip:
                ended_ = true;
                break;
            case Control::quit:
                quit_ = true;
                break;
        }
    }

    void pass_time() {
        const double before = std::exchange(clock_, now());
        if (is_running() && frame_ >= 0)
            played_ += std::min(clock_ - before, speaker_.has_track() ? longest_step_with_track : longest_live_step);
    }

    // Brings the stage to the frame that is due, unless the time is up.
    bool step() {
        const std::optional<double>& duration = playback_.duration;
        double time = played_;
        if (const auto& fps = playback_.fps) {
            const std::int64_t end = duration ? fps->frames_in(*duration) : INT64_MAX;
            if (frame_ + 1 >= end) return false;
            frame_ = std::clamp(static_cast<std::int64_t>(played_ / fps->time_of(1)), frame_ + 1, end - 1);
            time = fps->time_of(frame_);
        } else {
            if (duration && stage_.time() >= *duration) return false;
            ++frame_;
            time = std::min(time, duration.value_or(time));
        }
        follow_size();
        const double since = stage_.time();
        stage_.play_to(time);
        speaker_.play(stage_.signals(), since);
        ended_ = ended_ || std::ranges::count(stage_.signals(), "ended", &Signal::name) > 0;
        return true;
    }

    // Once a frame, however many resizes a drag has made since the last.
    void follow_size() {
        const Size size = window_.size();
        if (std::exchange(size_, size) != size) stage_.fit_screen(size);
    }

    void show_title() {
        window_.set_title(fmt::format("wordmatter: {}{}{}{}", stage_.effect().name,
                                      playback_.in_turn ? " (Tab for the next)" : "", speaker_.muted ? " (muted)" : "",
                                      paused_ ? " (paused)" : ""));
    }

    Window& window_;
    Speaker& speaker_;
    Stage& stage_;
    const Playback& playback_;
    Size size_;
    double clock_ = now();
    double played_ = 0.0;
    std::int64_t frame_ = -1;  // the last one shown
    bool paused_ = false;
    bool stale_ = false;  // the window needs drawing again, even while paused
    bool ended_ = false;
    bool quit_ = false;
};

}  // namespace

Result<Ending> run_player(Window& window, Speaker& speaker, Stage& stage, const Playback& playback) {
    Result<Ending> ending = Player(window, speaker, stage, playback).run();
    speaker.follow({}, {});
    return ending;
}

}  // namespace wm
