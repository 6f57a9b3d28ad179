#include "hosts/live/live_player.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hosts/common/clock.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {
namespace {

// The most seconds that one step may skip while a track plays. It is large because dropping time instead would make the
// track jump back.
constexpr double longest_step_with_track = 1.0;
// The longest sleep, in seconds. It is short enough that an interrupt is noticed soon and no time is dropped between
// slow frames.
constexpr double longest_wait = 0.08;

class LivePlayer {
  public:
    LivePlayer(LiveOutput& output, Speaker& speaker, ScenePlayer& scene_player, const LivePlan& plan)
        : output_(output), speaker_(speaker), scene_player_(scene_player), plan_(plan) {}

    Result<Ending> run() {
        show_title();
        while (true) {
            take_events();
            if (!restarted_) return restarted_.error();
            if (quit_ || finish_requested()) return Ending::quit;
            if (plan_.in_turn && ended_) return Ending::time_up;
            pass_time();
            if (!plan_.shots.empty() && !plan_.loops && played_ >= scene_player_.length()) cut_to(0);
            speaker_.follow(is_running() && frame_ >= 0 ? std::optional(played_) : std::nullopt,
                            plan_.loops ? std::optional(scene_player_.length()) : std::nullopt);
            const bool due = is_running() && seconds_until_due() <= 0.0;
            if (due && !step()) return Ending::time_up;
            if (!due && !(stale_ && !is_running() && !output_.is_hidden())) continue;

            stale_ = false;
            if (!due) {
                // While paused there are no ticks, so a new size has to be applied here.
                output_.follow_size(scene_player_);
                scene_player_.show_changes();
            }
            if (Status shown = output_.show(scene_player_); !shown) return shown.error();
            // Time starts with the first picture, however long that took.
            if (due && frame_ == 0) {
                clock_ = seconds_now();
                speaker_.follow(0.0, {});
            }
            if (!due || !plan_.after_frame) continue;
            if (Status noted = plan_.after_frame(frame_); !noted) return noted.error();
        }
    }

  private:
    bool is_running() const { return !paused_ && !output_.is_hidden(); }

    double seconds_until_due() const {
        if (frame_ < 0) return 0.0;
        if (plan_.fps) return plan_.fps->time_of(frame_ + 1) - played_;
        // The next frame is due a little early, so that a display that waits for its refresh sets the pace.
        return scene_player_.time() + 0.9 / output_.refresh_rate() - played_;
    }

    // Sleeps until the next frame is due, at the latest.
    void take_events() {
        const double wait = is_running() ? seconds_until_due() - (seconds_now() - clock_) : longest_wait;
        output_.take_events(scene_player_, std::clamp(wait, 0.0, longest_wait),
                            [this](Control control) { obey(control); });
    }

    void obey(Control control) {
        switch (control) {
            case Control::nothing:
            case Control::full_screen:
                break;
            case Control::redraw:
                stale_ = true;
                break;
            case Control::pause:
                paused_ = !paused_;
                show_title();
                break;
            case Control::restart:
                if (restarted_ && plan_.before_restart) restarted_ = plan_.before_restart();
                if (!restarted_) break;
                scene_player_.restart();
                played_ = 0.0;
                frame_ = -1;
                paused_ = false;
                show_title();
                break;
            case Control::mute:
                speaker_.muted = !speaker_.muted;
                show_title();
                break;
            case Control::skip:
                ended_ = true;
                if (!plan_.shots.empty()) cut_to((shot_ + 1) % plan_.shots.size());
                break;
            case Control::quit:
                quit_ = true;
                break;
        }
    }

    void cut_to(std::size_t shot) {
        shot_ = shot;
        // A chapter starts one tick before its title begins, so this seeks just past that.
        played_ = shot == 0 ? 0.0 : scene_player_.chapters()[shot].start + seconds_at(2);
        scene_player_.seek(played_);
        frame_ = -1;
        stale_ = true;
        show_title();
    }

    void pass_time() {
        const double before = std::exchange(clock_, seconds_now());
        if (is_running() && frame_ >= 0)
            played_ += std::min(clock_ - before, speaker_.has_track() ? longest_step_with_track : longest_live_step);
    }

    // Brings the player to the frame that is due, unless the time is up.
    bool step() {
        const std::optional<double>& duration = plan_.duration;
        double time = played_;
        if (const auto& fps = plan_.fps) {
            const std::int64_t end = duration ? fps->frames_in(*duration) : INT64_MAX;
            if (frame_ + 1 >= end) return false;
            frame_ = std::clamp(static_cast<std::int64_t>(played_ / fps->time_of(1)), frame_ + 1, end - 1);
            time = fps->time_of(frame_);
        } else {
            if (duration && scene_player_.time() >= *duration) return false;
            ++frame_;
            time = std::min(time, duration.value_or(time));
        }
        output_.follow_size(scene_player_);
        const double since = scene_player_.time();
        scene_player_.play_to(time);
        speaker_.play(scene_player_.output_events(), since);
        for (const OutputEvent& event : scene_player_.output_events()) {
            ended_ = ended_ || event.name == "ended";
            if (event.name != "passage" || plan_.shots.empty()) continue;
            shot_ = static_cast<std::size_t>(*event.detail.as<double>());
            show_title();
        }
        return true;
    }

    void show_title() {
        const bool is_reel = !plan_.shots.empty();
        output_.set_title(fmt::format("wordmatter: {}{}{}{}",
                                      is_reel ? plan_.shots[shot_] : scene_player_.effect().name,
                                      plan_.in_turn || is_reel ? " (Tab for the next)" : "",
                                      speaker_.muted ? " (muted)" : "", paused_ ? " (paused)" : ""));
    }

    LiveOutput& output_;
    Speaker& speaker_;
    ScenePlayer& scene_player_;
    const LivePlan& plan_;
    double clock_ = seconds_now();
    double played_ = 0.0;
    std::int64_t frame_ = -1;  // the last one shown
    std::size_t shot_ = 0;
    bool paused_ = false;
    bool stale_ = false;  // it needs drawing again, even while paused
    bool ended_ = false;
    bool quit_ = false;
    Status restarted_;  // why a restart could not go ahead
};

}  // namespace

Result<Ending> run_live_player(LiveOutput& output, Speaker& speaker, ScenePlayer& scene_player, const LivePlan& plan) {
    Result<Ending> ending = LivePlayer(output, speaker, scene_player, plan).run();
    speaker.follow({}, {});
    return ending;
}

}  // namespace wm
