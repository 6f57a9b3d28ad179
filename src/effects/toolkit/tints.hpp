// The colour of the nearest letter, for matter that takes the colour of the letter that it came from.
#pragma once

#include <vector>

#include "core/picture.hpp"
#include "core/shape.hpp"

namespace wm {

// Returns RGBA pixels in which each has the colour of the nearest well covered pixel, scaled up to full coverage. `own`
// is a picture of the glyphs that have colours of their own, and `coverage` is the mask of all the glyphs.
std::vector<std::uint8_t> nearest_colours(Picture own, const Coverage& coverage);

}  // namespace wm
