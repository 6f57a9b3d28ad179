// Shapes text into glyphs, with each paragraph as one endless line. Lengths are ems, with y down from the baseline.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/text/font_library.hpp"
#include "platform/text/glyphs.hpp"

namespace wm::text {

struct ShapedPiece : Piece {
    std::vector<PlacedGlyph> glyphs;
    int level = 0;  // the bidirectional embedding level; odd is right to left
};

struct ShapedText {
    std::vector<ShapedPiece> pieces;  // in reading order
    float middle = 0.0F;              // halfway between the font's ascent and descent
    std::string missing;
    bool in_other_fonts = false;
};

// Returns the text as valid UTF-8, with a space for each control character other than "\n".
std::string printable(std::string_view text);

// `text` must have been through printable().
ShapedText shape_text(std::string_view text, const Font& font, float tracking, GlyphCache& glyphs);

}  // namespace wm::text
