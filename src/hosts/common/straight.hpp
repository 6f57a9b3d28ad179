// core's straighten(), with the same bytes, in SIMD: as plain code it costs as much as drawing the frame.
#pragma once

#include "core/picture.hpp"

namespace wm {

// Its rows must have no gaps between them.
bool straighten_quickly(Pixels frame);
inline bool straighten_quickly(Picture& frame) { return straighten_quickly(frame.pixels()); }

}  // namespace wm
