// A progress bar with the time left, where standard error is a terminal.
#pragma once

#include <chrono>
#include <cstdint>

namespace wm {

class Progress {
  public:
    explicit Progress(std::int64_t frames);

    void update(std::int64_t done);

  private:
    using Clock = std::chrono::steady_clock;

    std::int64_t frames_;
    bool visible_;
    Clock::time_point first_done_;  // the estimate starts here, since the first frame may include a long seek
    Clock::time_point next_shown_;
};

}  // namespace wm
