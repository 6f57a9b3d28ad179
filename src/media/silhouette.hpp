// Parts a logo from its background.
#pragma once

#include "core/picture.hpp"

namespace wm {

// Whether it has no clear background of its own.
bool is_opaque(const Picture& picture);

// An opaque picture loses its border's colour. In any other, the most opaque pixel becomes solid.
Picture without_background(Picture picture);

}  // namespace wm
