#include "effects/sand/heaps.hpp"

#include <algorithm>

namespace wm::sand {

void slide(std::span<float> heights, float column_width, int sweeps) {
    const float most = repose * column_width;
    for (int sweep = 0; sweep < 2 * sweeps; ++sweep) {
        for (std::size_t left = sweep % 2; left + 1 < heights.size(); left += 2) {
            const float step = heights[left] - heights[left + 1];
            const float moved = 0.5F * (step - std::clamp(step, -most, most));
            heights[left] -= moved;
            heights[left + 1] += moved;
        }
    }
}

}  // namespace wm::sand
