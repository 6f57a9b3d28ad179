// Watches a clip as it is rendered, and warns if it flashes.
#pragma once

#include "core/scene.hpp"
#include "platform/flash_meter.hpp"

namespace wm {

class FlashWarning {
  public:
    FlashWarning(FrameRate fps, bool repeats) : fps_(fps), repeats_(repeats) {}

    // In order, under its number in the whole.
    void see(Pixels frame, std::int64_t number);
    // After the last frame. It says nothing of a clip that is within the limit.
    void give();

  private:
    FrameRate fps_;
    bool repeats_;
    FlashMeter meter_;
    double end_ = 0.0;
};

}  // namespace wm
