// Measures a sound's loudness through time, for parameters that follow it.
#pragma once

#include <span>

#include "core/sound_levels.hpp"

namespace wm {

// The result does not depend on how the samples are divided among calls of `feed`.
class LevelMeter {
  public:
    // Takes interleaved left and right samples, at OnsetFinder's rate.
    void feed(std::span<const float> samples);
    SoundLevels levels() const;

  private:
    // Two one-pole filters in a row.
    struct LowPass {
        float step(float sample, float share);
        float first = 0.0F;
        float second = 0.0F;
    };

    std::array<LowPass, 2> bass_;  // one filter for each channel
    std::array<LowPass, 2> below_treble_;
    std::array<float, band_names.size()> power_{};  // each band's sum of squares so far in this tick
    int samples_ = 0;
    std::vector<std::array<float, band_names.size()>> amplitudes_;  // each band's amplitude in each tick
};

}  // namespace wm
