// core's straighten(), with the same bytes, in SIMD: as plain code it costs as much as drawing the frame.
#pragma once

#include "core/picture.hpp"

namespace wm {

bool straighten_quickly(Picture& frame);

}  // namespace wm
