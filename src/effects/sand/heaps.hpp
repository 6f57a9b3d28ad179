// Loose sand on the ground, as a row of columns.
#pragma once

#include <span>

namespace wm::sand {

inline constexpr float repose = 0.625F;  // the steepest slope at which sand rests, which is the tangent of 32°

// Moves sand from each column to its neighbour wherever the slope between them is steeper than `repose`. None is lost.
void slide(std::span<float> heights, float column_width, int sweeps);

}  // namespace wm::sand
