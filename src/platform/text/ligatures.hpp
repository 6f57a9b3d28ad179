// Which ligatures tracking leaves alone.
#pragma once

#include <pango/pango.h>

#include <string_view>

#include "platform/text/glyphs.hpp"

namespace wm::text {

// Sets an item to be shaped without ligatures, as spaced letters should be, but for those that are icons: an icon font
// draws "home" as a house. A ligature counts as one if it is a whole word, or if its first letter alone is blank.
void keep_only_icon_ligatures(PangoItem& item, std::string_view paragraph, GlyphCache& glyphs);

}  // namespace wm::text
