// Keeps a word from being set in two fonts.
#pragma once

#include <pango/pango.h>

#include <string_view>

namespace wm::text {

// Many Latin fonts have π and Ω for formulae, and Pango would use those in the middle of a Greek word. If another of
// the paragraph's items uses a font that really covers the script, this moves such letters to that font.
void keep_scripts_in_one_face(const GList* items, std::string_view paragraph);

}  // namespace wm::text
