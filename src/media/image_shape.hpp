// A logo in place of text.
#pragma once

#include <memory>

#include "core/picture.hpp"
#include "core/shape.hpp"

namespace wm {

// The picture's shape, cropped to its ink. Alpha gives it or, in an opaque picture, contrast with the border's colour.
// A picture that shows nothing is bad input, in words that follow the file's name.
Result<Coverage> silhouette_of(const Picture& picture);

// One line, fitted and aligned in the request's box; its text and font play no part. The clusters are the parts that
// stand apart, from left to right, and a part that is too wide for a letter is cut into slices that touch. `em` is the
// size of type whose letters would be about as large as those.
std::shared_ptr<const Shape> shape_of_image(std::shared_ptr<const Coverage> image, const TextRequest& request);

}  // namespace wm
