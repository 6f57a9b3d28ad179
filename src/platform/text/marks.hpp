// Places the accents that a font has glyphs for, but no anchors.
#pragma once

#include <span>

#include "platform/text/glyphs.hpp"

namespace wm::text {

// `glyphs` are those of one letter, base first. If an accent stands beside the base or runs into other ink, all the
// accents are stacked on the base's centre. Marks that cross or touch the letter by design, such as a cedilla, stay.
void stack_stray_accents(std::span<PlacedGlyph> glyphs);

}  // namespace wm::text
