// Separates a logo from its background.
#pragma once

#include "core/picture.hpp"

namespace wm {

// Whether every pixel is opaque or nearly so. The outermost ones are ignored, since exporters soften them.
bool is_opaque(const Picture& picture);

// In an opaque picture, this makes the border's colour transparent. Any other picture is scaled so that its most opaque
// pixel is fully opaque.
Picture without_background(Picture picture);

}  // namespace wm
