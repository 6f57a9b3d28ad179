// Measures frames against the general and red flash thresholds of WCAG 2.2, success criterion 2.3.1.
#pragma once

#include <memory>
#include <optional>

#include "core/picture.hpp"

namespace wm {

// Frames are taken to fill the screen, so that a 10° field of view is a third of one each way. Where they are not
// opaque, they are judged both over black and over white.
class FlashMeter {
  public:
    // The first second in which too much of a field flashed more than three times.
    struct Excess {
        double from = 0.0;
        double to = 0.0;
        bool is_red = false;
    };

    // `share` of a field may flash.
    explicit FlashMeter(double share = 0.25);
    ~FlashMeter();

    // All of one size, and in order of time, in seconds.
    void see(Pixels frame, double time);
    // For a clip that repeats: shows it the first frames again, from this time on.
    void come_round(double time);

    std::optional<Excess> excess() const;

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace wm
