// The loop that plays one stage in a window. Neither is its own, so one window can play many stages in turn.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "hosts/window/speaker.hpp"
#include "hosts/window/window.hpp"

namespace wm {

struct Playback {
    // With a rate, frame n shows time n/fps as in a render, and a frame that would be late is skipped. Without one,
    // frames follow the display and show whatever time it is.
    std::optional<FrameRate> fps;
    std::optional<double> duration;
    std::function<Status(std::int64_t frame)> after_frame;  // may be empty
    bool in_turn = false;  // another stage follows, at the end of the performance or on the Tab key
    bool loops = false;
};

enum class Ending { time_up, quit };

Result<Ending> run_player(Window& window, Speaker& speaker, Stage& stage, const Playback& playback);

}  // namespace wm
