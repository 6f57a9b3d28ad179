// Measures frames against the general and red flash thresholds of WCAG 2.2, success criterion 2.3.1.
#pragma once

#include <memory>
#include <optional>

#include "core/picture.hpp"

namespace wm {

// Frames are assumed to fill the screen, so that WCAG's 10° field of view is a third of a frame's width and height.
// Frames that are not opaque are judged both over black and over white.
class FlashMeter {
  public:
    // The first second in which too much of a field of view flashed more than three times.
    struct Excess {
        double from = 0.0;
        double to = 0.0;
        bool is_red = false;
    };

    // `share` is the fraction of a field of view that is allowed to flash.
    explicit FlashMeter(double share = 0.25);
    ~FlashMeter();

    // Measures a frame. Frames must all have the same size, and come in order of `time`, which is in seconds.
    void see(Pixels frame, double time);
    // For a clip that loops: measures the first frames again as if they began at this time, to catch flashes at the
    // seam.
    void come_round(double time);

    std::optional<Excess> excess() const;

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace wm
