// frei0r's time is in seconds, but ffmpeg has long passed whole milliseconds.
#pragma once

#include <optional>
#include <string_view>

namespace wm::frei0r {

class HostClock {
  public:
    // Converts the host's time to seconds. `unit` is "s", "ms", or empty to detect it. `caller` is an address in the
    // code that asks for the frame, which tells whether the host is ffmpeg.
    double seconds(double time, std::string_view unit, const void* caller);

  private:
    std::optional<bool> counts_milliseconds_;
};

}  // namespace wm::frei0r
