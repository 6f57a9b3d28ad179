// Plays a stage's sounds as they come. Where there is no sound device it does nothing, and says nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "hosts/common/mixer.hpp"

namespace wm {

class Speaker {
  public:
    Speaker() = default;
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    // `since` is the stage's time before the step that raised them. The device is opened for the first sound.
    void play(std::span<const Signal> signals, double since);

    bool muted = false;

  private:
    std::uint32_t open_device();

    std::optional<std::uint32_t> device_;  // 0 where there is none
    Mixer mixer_;                          // under the device's lock
};

}  // namespace wm
