// Keeps a word from being set in two fonts.
#pragma once

#include <pango/pango.h>

#include <string_view>

namespace wm::text {

// Many Latin fonts have π and Ω for formulae, and Pango would set those in the middle of a Greek word. Where a
// paragraph's items use a font that really has the script, this gives it those letters too.
void keep_scripts_in_one_face(const GList* items, std::string_view paragraph);

}  // namespace wm::text
