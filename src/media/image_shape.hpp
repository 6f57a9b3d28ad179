// A logo in place of text.
#pragma once

#include <memory>

#include "media/artwork.hpp"

namespace wm {

// Lays out a logo as one line, fitted and aligned in the request's box. The request's text and font are ignored. The
// clusters are the logo's separate parts, from left to right, and a part that is too wide for a letter is cut into
// slices that touch. The shape's `em` is a font size whose letters would be about as large as those clusters.
std::shared_ptr<const Shape> shape_of_image(std::shared_ptr<const Artwork> logo, const TextRequest& request);

}  // namespace wm
