// Keeps strokes that are thinner than a pixel from fading out.
#pragma once

#include "core/shape.hpp"

namespace wm {

// A width in pixels at which a stroke that straddles two pixels still covers most of each.
inline constexpr float unbroken_stroke = 1.3F;

// Darkens each stroke that is under `width` pixels wide until it has the ink of one that wide, or its darkest pixel is
// full. Wider strokes, and the inside of anything that is faint all over, stay as they are.
Coverage with_hairlines_kept(Coverage coverage, float width = unbroken_stroke);

}  // namespace wm
