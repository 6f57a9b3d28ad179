// The sound of the kick.
#pragma once

#include "core/signal.hpp"
#include "effects/sidechain/params.hpp"

namespace wm::sidechain {

enum class Weight : std::uint8_t { usual, heavy };

struct Tuning {
    float peak = 0.0F;
    float start_pitch = 0.0F;
    float end_pitch = 0.0F;
    float sweep_time = 0.0F;
    float burst_time = 0.0F;
    float ring_time = 0.0F;

    bool operator==(const Tuning&) const = default;
};

class Drum {
  public:
    // The same samples each time, until a parameter of the sound changes. Below a strength of 1 the usual kick is
    // quieter.
    const Sound& sound(const Params& params, Weight weight, float strength = 1.0F);

  private:
    static constexpr int levels = 8;
    std::array<std::pair<Tuning, Sound>, levels + 1> made_;  // the heavy kick, and then each level of the usual one
};

}  // namespace wm::sidechain
