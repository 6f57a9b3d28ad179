// A logo in place of text.
#pragma once

#include <memory>

#include "media/artwork.hpp"

namespace wm {

// One line, fitted and aligned in the request's box; its text and font play no part. The clusters are the parts that
// stand apart, from left to right, and a part that is too wide for a letter is cut into slices that touch. `em` is the
// size of type whose letters would be about as large as those.
std::shared_ptr<const Shape> shape_of_image(std::shared_ptr<const Artwork> logo, const TextRequest& request);

}  // namespace wm
