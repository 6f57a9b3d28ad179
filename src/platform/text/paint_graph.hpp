// COLRv1 glyphs, which are graphs of shapes, gradients and transforms. Debian 12's FreeType has them turned off,
// and its HarfBuzz is too old for them, so the COLR table is read here.
#pragma once

#include <cairo.h>
#include <freetype/freetype.h>

#include <string_view>

namespace wm::text {

bool has_paint_graph(std::string_view table, FT_UInt glyph);

// Draws the glyph in the font's own units, with y up.
void draw_paint_graph(FT_Face face, std::string_view table, FT_UInt glyph, cairo_t* cairo);

}  // namespace wm::text
