// What keeps an overlay's words legible over any game.
#pragma once

#include <string>

#include "core/colour.hpp"
#include "core/picture.hpp"

namespace wm {

// Dark under pale words, and pale under dark ones. `poster` shows some, on a transparent background.
Colour shadow_for(const Picture& poster);

// The CSS that gives the element that shadow.
std::string shadow_rule(Colour colour);

}  // namespace wm
