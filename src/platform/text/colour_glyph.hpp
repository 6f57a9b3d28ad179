// Colour emoji as coverage.
#pragma once

#include <hb.h>

#include <optional>

#include "platform/text/glyphs.hpp"

namespace wm::text {

// The glyph's silhouette with its darker details faint, so that a face keeps its eyes. None if it has no colour.
std::optional<FontGlyph> colour_glyph(hb_font_t* font, hb_codepoint_t id);

}  // namespace wm::text
