// Points spread evenly over the ink of some text.
#pragma once

#include <vector>

#include "core/shape.hpp"

namespace wm {

struct Stipple {
    std::vector<Vec2> points;  // from left to right
    float spacing = 0.0F;      // the side of the square of ink that each point has to itself
};

// Exactly `count` points, as blue noise: no clumps, and no lattice to make a moiré. Time is linear in the count.
Stipple stipple(const Shape& shape, int count);

}  // namespace wm
