// Measurements of frames.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <optional>

#include "core/colour.hpp"
#include "core/picture.hpp"

namespace wm {

// Premultiplied, as it is stored.
Colour pixel_at(const Picture& picture, int x, int y);

// `area` is in fractions of the frame.
Picture cropped(const Picture& picture, Rect area);
// Black in that area.
Picture blanked(Picture picture, Rect area);
Picture laid_over(Picture picture, Colour ground);

// From 0 to 1, and exactly zero only where nothing is drawn.
double mean_alpha(const Picture& picture);
// In levels, over all channels.
double mean_difference(const Picture& first, const Picture& second);

// Relative luminance, 0 to 1.
double mean_luminance(const Picture& picture);

// Peak signal to noise, over the pixels where either has ink: an alpha of a tenth or more.
double decibels_on_ink(const Picture& first, const Picture& second);

testing::AssertionResult same_bytes(const Picture& first, const Picture& second);

// Follows the luminance of each ninth of the frame, and counts its swings of a tenth or more.
class FlashCounter {
  public:
    void see(const Picture& frame, double time);
    // A flash is two swings.
    double most_in_a_second() const { return most_swings_ / 2.0; }

  private:
    struct Ninth {
        std::optional<double> extreme;  // since the last swing
        double direction = 0.0;
        std::deque<double> swings;  // their times, within the last second
    };

    std::array<Ninth, 9> ninths_;
    int most_swings_ = 0;
};

}  // namespace wm
