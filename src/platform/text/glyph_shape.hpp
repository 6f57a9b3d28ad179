// Glyphs to a shape on the canvas.
#pragma once

#include <memory>

#include "core/shape.hpp"
#include "platform/text/shaping.hpp"

namespace wm::text {

// With their ranks and directions, by rule L2 of the Unicode bidirectional algorithm.
std::vector<Piece> ranked(const std::vector<ShapedPiece>& shaped);

std::shared_ptr<const Shape> glyph_shape(ShapedText text, const TextRequest& request);

}  // namespace wm::text
