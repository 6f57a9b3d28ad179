// Keeps strokes that are thinner than a pixel from fading out.
#pragma once

#include "core/shape.hpp"

namespace wm {

// Wide enough that a stroke which straddles two pixels still covers most of each.
inline constexpr float unbroken_stroke = 1.3F;

// A stroke of under `width` pixels gets the ink of one that wide, as far as its pixels can take it. Wider strokes, and
// the inside of anything that is faint all over, stay as they are.
Coverage with_hairlines_kept(Coverage coverage, float width = unbroken_stroke);

}  // namespace wm
