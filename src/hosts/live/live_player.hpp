// The loop that plays one scene in a window or a terminal. It owns neither, so one output can play many scenes in
// turn.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hosts/live/controls.hpp"
#include "hosts/live/speaker.hpp"

namespace wm {

// Where a scene is played: a window or a terminal.
class LiveOutput {
  public:
    virtual ~LiveOutput() = default;

    // Waits for events for at most `seconds`. Input for the effect goes to the player, and controls such as pause go to
    // `obey`.
    virtual void take_events(ScenePlayer& scene_player, double seconds, const std::function<void(Control)>& obey) = 0;
    // Fits the player to the output's size. It is called once before each step or paused redraw, however many resizes a
    // drag has made.
    virtual void follow_size(ScenePlayer& scene_player) = 0;
    virtual Status show(ScenePlayer& scene_player) = 0;

    // Time stands still while the output is hidden.
    virtual bool is_hidden() const { return false; }
    virtual double refresh_rate() const { return ticks_per_second; }
    virtual void set_title(const std::string& /*title*/) {}
};

struct LivePlan {
    // With a rate, frame n shows time n/fps as in a render, and a frame that would be late is skipped. Without one,
    // frames follow the display and show whatever time it is.
    std::optional<FrameRate> fps;
    std::optional<double> duration;
    std::function<Status(std::int64_t frame)> after_frame;  // may be empty
    bool in_turn = false;  // another scene follows, when autoplay ends or on the Tab key
    bool loops = false;
    std::function<Status()> before_restart{};  // may be empty
    // In a showreel, the name of each passage's effect. A showreel loops, and the Tab key cuts to the next shot.
    std::vector<std::string> shots{};
};

enum class Ending { time_up, quit };

Result<Ending> run_live_player(LiveOutput& output, Speaker& speaker, ScenePlayer& scene_player, const LivePlan& plan);

}  // namespace wm
