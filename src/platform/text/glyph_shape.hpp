// Glyphs to a shape on the canvas.
#pragma once

#include <memory>

#include "core/shape.hpp"
#include "platform/text/shaping.hpp"

namespace wm::text {

std::shared_ptr<const Shape> glyph_shape(ShapedText text, const TextRequest& request);

}  // namespace wm::text
