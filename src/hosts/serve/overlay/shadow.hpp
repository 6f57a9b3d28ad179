// Chooses the shadow that keeps an overlay's words legible over any stream.
#pragma once

#include "core/colour.hpp"
#include "core/picture.hpp"

namespace wm {

// Chooses a dark shadow for pale words, and a pale one for dark words. `poster` is a still of some words on a
// transparent background.
Colour shadow_for(const Picture& poster);

}  // namespace wm
