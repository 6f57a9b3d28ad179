// Broken lines to a shape on the canvas.
#pragma once

#include <memory>
#include <vector>

#include "core/shape.hpp"
#include "platform/text/line_fit.hpp"
#include "platform/text/shaping.hpp"

namespace wm::text {

// Puts each row in visual order, then sizes and aligns them all by their ink.
std::shared_ptr<const Shape> place_rows(ShapedText text, std::vector<Row> rows, const TextRequest& request);

}  // namespace wm::text
