// Converts premultiplied alpha to straight alpha with SIMD. It gives the same bytes as core's straighten(), which takes
// as long as drawing the frame.
#pragma once

#include "core/picture.hpp"

namespace wm {

// Returns whether the whole frame is opaque. The frame's rows must have no gaps between them.
bool straighten_quickly(Pixels frame);
inline bool straighten_quickly(Picture& frame) { return straighten_quickly(frame.pixels()); }

}  // namespace wm
