// What keeps an overlay's words legible over any game.
#pragma once

#include "core/colour.hpp"
#include "core/picture.hpp"

namespace wm {

// Dark under pale words, and pale under dark ones. `poster` shows some, on a transparent background.
Colour shadow_for(const Picture& poster);

}  // namespace wm
