// Rows of floats that SIMD code can read and write in whole vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernel/kernel.hpp"

namespace wm::cpu {

constexpr int round_down_to_lanes(int cells) { return cells / widest_lanes * widest_lanes; }
constexpr int round_up_to_lanes(int cells) { return round_down_to_lanes(cells + widest_lanes - 1); }

// Floats from one row to the next. The extra vector keeps rows of a power of two from sharing cache sets.
constexpr std::size_t pitch_for(int width) { return static_cast<std::size_t>(round_up_to_lanes(width)) + widest_lanes; }

class AlignedFloats {
  public:
    // If the buffer has to grow, all its contents become zero.
    void hold_at_least(std::size_t count) {
        if (count + widest_lanes > values_.size()) values_.assign(count + widest_lanes, 0.0F);
    }

    // Aligned for the widest vector.
    float* data() {
        const std::size_t past = reinterpret_cast<std::uintptr_t>(values_.data()) / sizeof(float) % widest_lanes;
        return values_.data() + (widest_lanes - past) % widest_lanes;
    }

  private:
    std::vector<float> values_;
};

}  // namespace wm::cpu
