// frei0r's time is in seconds, but ffmpeg has long passed whole milliseconds.
#pragma once

#include <optional>
#include <string_view>

namespace wm::frei0r {

class HostClock {
  public:
    // `unit` is "s", "ms", or empty to find out. `caller` is an address in the code that asks for the frame.
    double seconds(double time, std::string_view unit, const void* caller);

  private:
    std::optional<bool> counts_milliseconds_;
};

}  // namespace wm::frei0r
