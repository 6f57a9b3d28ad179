// The loop that plays one stage in a window or a terminal. Neither is its own, so one venue can play many stages in
// turn.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hosts/live/controls.hpp"
#include "hosts/live/speaker.hpp"

namespace wm {

// Where a stage is played.
class Venue {
  public:
    virtual ~Venue() = default;

    // Sleeps for that long at most. It gives the stage its input, and `obey` the rest.
    virtual void take_events(Stage& stage, double seconds, const std::function<void(Control)>& obey) = 0;
    // Before each step, however many resizes a drag has made since the last.
    virtual void follow_size(Stage& stage) = 0;
    virtual Status show(Stage& stage) = 0;

    // Time stands still while it is.
    virtual bool is_hidden() const { return false; }
    virtual double refresh_rate() const { return ticks_per_second; }
    virtual void set_title(const std::string& /*title*/) {}
};

struct PlayerPlan {
    // With a rate, frame n shows time n/fps as in a render, and a frame that would be late is skipped. Without one,
    // frames follow the display and show whatever time it is.
    std::optional<FrameRate> fps;
    std::optional<double> duration;
    std::function<Status(std::int64_t frame)> after_frame;  // may be empty
    bool in_turn = false;  // another stage follows, at the end of the performance or on the Tab key
    bool loops = false;
    std::function<Status()> before_restart{};  // may be empty
};

enum class Ending { time_up, quit };

Result<Ending> run_player(Venue& venue, Speaker& speaker, Stage& stage, const PlayerPlan& plan);

}  // namespace wm
