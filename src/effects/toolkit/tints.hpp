// The colour of the nearest letter, for matter that takes the colour of the letter that it came from.
#pragma once

#include <vector>

#include "core/picture.hpp"
#include "core/shape.hpp"

namespace wm {

// `own` is a picture of the glyphs that have colours of their own, and `coverage` has all of them. Each pixel of the
// result is what the nearest well covered one would be if it were wholly covered.
std::vector<std::uint8_t> nearest_colours(Picture own, const Coverage& coverage);

}  // namespace wm
