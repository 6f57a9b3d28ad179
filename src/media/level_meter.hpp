// Measures a sound's loudness through time, for parameters that follow it.
#pragma once

#include <span>

#include "core/sound_levels.hpp"

namespace wm {

// How the samples are divided into blocks makes no difference.
class LevelMeter {
  public:
    // Left and right samples in turn, at OnsetFinder's rate.
    void feed(std::span<const float> samples);
    SoundLevels levels() const;

  private:
    // Two one-pole filters in a row.
    struct LowPass {
        float step(float sample, float share);
        float first = 0.0F;
        float second = 0.0F;
    };

    std::array<LowPass, 2> bass_;  // of each channel
    std::array<LowPass, 2> below_treble_;
    std::array<float, band_names.size()> power_{};  // of this tick so far
    int samples_ = 0;
    std::vector<std::array<float, band_names.size()>> amplitudes_;  // of each tick
};

}  // namespace wm
