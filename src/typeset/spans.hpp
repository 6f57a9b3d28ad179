// Text in several styles. A platform measures the whole of it once in each face, so that joins, directions and breaks
// are those of one paragraph, and each piece is then taken from the face of its own span.
#pragma once

#include <span>
#include <vector>

#include "core/shape.hpp"
#include "typeset/piece.hpp"

namespace wm::text {

// The distinct faces (font, weight and slant) that the request uses. There is at least one.
std::vector<TextStyle> faces_of(const TextRequest& request);

// `measured` has the pieces of the whole text for each of those faces. The result has the spans' sizes and colours.
std::vector<Piece> styled(std::span<const std::vector<Piece>> measured, const TextRequest& request);

}  // namespace wm::text
