// How far each place is from the edge of some text.
#pragma once

#include <vector>

#include "core/shape.hpp"

namespace wm {

// For each pixel, the distance from its centre to the nearest edge, in pixels: positive inside the ink and negative
// outside. It is good to about half a pixel, and finer on the edge itself. Time is linear in the area.
std::vector<float> signed_distances(const Coverage& coverage);

}  // namespace wm
