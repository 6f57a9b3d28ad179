// Turns measured text into lines and clusters on the canvas, the same way for every typesetter.
#pragma once

#include <span>
#include <vector>

#include "core/shape.hpp"
#include "typeset/piece.hpp"

namespace wm::text {

// Breaks the pieces, which are in reading order, into lines, and then sizes and aligns the lines by their ink. `middle`
// is halfway between the font's ascent and descent. For each of the shape's clusters, the result has the index of the
// piece that it came from.
std::vector<std::size_t> place(Shape& shape, std::span<const Piece> pieces, float middle, const TextRequest& request);

}  // namespace wm::text
