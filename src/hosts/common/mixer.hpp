// Adds up the sounds that a player begins.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/output_event.hpp"

namespace wm {

using SamplePair = std::array<std::int16_t, 2>;  // left and right

class Mixer {
  public:
    // `start` is in samples from the beginning. If it is already past, the sound's first samples are skipped.
    void add(Sound sound, std::int64_t start);
    // Fills the span with the next samples.
    void mix(std::span<float> samples);
    std::int64_t position() const { return position_; }

  private:
    struct Voice {
        Sound sound;
        std::int64_t start;
    };

    std::vector<Voice> voices_;
    std::int64_t position_ = 0;
};

std::int64_t samples_in(double seconds);

}  // namespace wm
