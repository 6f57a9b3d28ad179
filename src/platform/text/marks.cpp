#include "platform/text/marks.hpp"

#include <algorithm>
#include <cmath>

namespace wm::text {
namespace {

// Ems.
constexpr float lowest_above = -0.45F;  // where an accent's ink ends, over a small letter
constexpr float highest_below = 0.02F;
constexpr float gap = 0.05F;
constexpr float graze = 0.03F;  // by which the bounds of well placed accents may overlap

bool is_above(const PlacedGlyph& mark) { return mark.glyph->ink.bottom() < lowest_above; }
bool is_accent(const PlacedGlyph& mark) { return is_above(mark) || mark.glyph->ink.y > highest_below; }
Rect ink_of(const PlacedGlyph& placed) { return moved(placed.glyph->ink, placed.at); }

bool is_astray(std::span<const PlacedGlyph> earlier, const PlacedGlyph& accent) {
    const Rect base = ink_of(earlier.front());
    const Rect own = ink_of(accent);
    if (std::abs(own.centre().x - base.centre().x) > 0.4F * base.width + graze) return true;
    // The font has had its say where it has moved the accent off the baseline, as into the crook of an h.
    return accent.at.y == 0.0F && std::ranges::any_of(earlier, [&](const PlacedGlyph& other) {
               return overlap(own.grown(-graze), ink_of(other));
           });
}

}  // namespace

void stack_stray_accents(std::span<PlacedGlyph> glyphs) {
    bool has_strays = false;
    for (std::size_t n = 1; n < glyphs.size(); ++n) {
        has_strays = has_strays || (is_accent(glyphs[n]) && is_astray(glyphs.first(n), glyphs[n]));
    }
    if (!has_strays) return;

    const Rect base = ink_of(glyphs.front());
    float top = base.y;
    float bottom = base.bottom();
    for (PlacedGlyph& mark : glyphs.subspan(1)) {
        if (!is_accent(mark)) continue;
        const Rect own = mark.glyph->ink;
        mark.at.x = base.centre().x - own.centre().x;
        if (is_above(mark)) {
            top -= gap + own.height;
            mark.at.y = top - own.y;
        } else {
            bottom += gap + own.height;
            mark.at.y = bottom - own.bottom();
        }
    }
}

}  // namespace wm::text
