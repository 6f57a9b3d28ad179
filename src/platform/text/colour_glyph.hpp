// Colour emoji: bitmaps, layers and COLRv1.
#pragma once

#include <hb.h>

#include <optional>

#include "platform/text/glyphs.hpp"

namespace wm::text {

// None if the glyph has no colour.
std::optional<FontGlyph> colour_glyph(hb_font_t* font, hb_codepoint_t id);

}  // namespace wm::text
