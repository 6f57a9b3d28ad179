// What glyphs look like, apart from any font object or size. Lengths are ems from the glyph's origin, with y down.
#pragma once

#include <cairo.h>
#include <pango/pango.h>

#include <map>
#include <unordered_map>
#include <vector>

#include "media/artwork.hpp"
#include "platform/owned.hpp"
#include "typeset/piece.hpp"

namespace wm::text {

struct FontGlyph {
    Rect ink;
    std::vector<cairo_path_data_t> outline;
    std::shared_ptr<const Artwork> artwork;  // a colour glyph has this in place of an outline; it covers `ink`
};

struct PlacedGlyph {
    const FontGlyph* glyph = nullptr;
    Vec2 at;  // from the left of its piece
};

constexpr bool overlap(Rect a, Rect b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

// The hollow box that stands for a character that no font has.
const FontGlyph& missing_glyph();
inline constexpr float missing_glyph_advance = 0.6F;

class GlyphCache {
  public:
    // The reference stays valid for as long as the cache lives.
    const FontGlyph& find(PangoFont* font, PangoGlyph id);

  private:
    struct FontGlyphs {
        Owned<PangoFont, g_object_unref> font;  // held so that no other font can take its address
        std::unordered_map<PangoGlyph, FontGlyph> glyphs;
    };

    std::map<PangoFont*, FontGlyphs> fonts_;
};

}  // namespace wm::text
