// Watches a clip as it is rendered, and warns if it flashes.
#pragma once

#include "core/scene.hpp"
#include "platform/flash_meter.hpp"

namespace wm {

class FlashWarning {
  public:
    FlashWarning(FrameRate fps, bool repeats) : fps_(fps), repeats_(repeats) {}

    // Pass the frames in order. `number` is the frame's number in the whole scene.
    void see(Pixels frame, std::int64_t number);
    // Call this after the last frame. It prints a warning only if the clip flashes more than the limit allows.
    void give();

  private:
    FrameRate fps_;
    bool repeats_;
    FlashMeter meter_;
    double end_ = 0.0;
};

}  // namespace wm
