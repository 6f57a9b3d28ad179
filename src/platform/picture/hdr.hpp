// Pictures of high dynamic range, such as some screenshots, brought into the range of an ordinary screen.
#pragma once

#include "core/picture.hpp"

namespace wm::picture {

// Where `transfer` is H.273's number for PQ or HLG, gives the samples sRGB's curve and says so. Their primaries stay.
bool tone_map(Picture& samples, int transfer);

}  // namespace wm::picture
