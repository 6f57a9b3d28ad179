// Places the accents that a font has glyphs for, but no anchors.
#pragma once

#include <span>

#include "platform/text/glyphs.hpp"

namespace wm::text {

// The glyphs of one letter, base first. If an accent stands beside it or runs into other ink, all are stacked on its
// middle. Marks that cross or touch the letter by design, such as a cedilla, stay.
void stack_stray_accents(std::span<PlacedGlyph> glyphs);

}  // namespace wm::text
