// Turns shaped glyphs into a Shape on the canvas.
#pragma once

#include <memory>

#include "core/shape.hpp"
#include "platform/text/shaping.hpp"

namespace wm::text {

// Returns the pieces with their visual order (`rank`) and direction set, by rule L2 of the Unicode bidirectional
// algorithm.
std::vector<Piece> ranked(const std::vector<ShapedPiece>& shaped);

// `faces` has the whole text in each of the request's faces.
std::shared_ptr<const Shape> glyph_shape(std::vector<ShapedText> faces, const TextRequest& request);

}  // namespace wm::text
