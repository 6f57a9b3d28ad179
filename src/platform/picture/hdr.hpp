// Pictures of high dynamic range, such as some screenshots, brought into the range of an ordinary screen.
#pragma once

#include "core/picture.hpp"

namespace wm::picture {

// If `transfer` is H.273's number for PQ or HLG, this tone-maps the samples to sRGB's curve and returns true. Their
// primaries are unchanged.
bool tone_map(Picture& samples, int transfer);

}  // namespace wm::picture
