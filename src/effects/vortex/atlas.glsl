// The sizes in which the atlas holds each glyph, in the order of glyph_sizes in words.hpp. The first six are sharp and
// rise in scale, the next three are further and further out of focus, and the last is for words.
const float largest_size = 5.0f;
const float word_size = 9.0f;

// A glyph's rectangle in the atlas. `pieces` is GlyphAtlas::pieces, and `glyph` holds the index of a glyph in the set
// and the index of one of its sizes.
KERNEL real4 piece_source(Table pieces, real2 glyph) { return fetch(pieces, real2(glyph.x, 2.0f * glyph.y)); }
// The piece's corner from the glyph's centre, and the glyph's em, in the atlas's pixels.
KERNEL real3 piece_measures(Table pieces, real2 glyph) {
    return xyz(fetch(pieces, real2(glyph.x, 2.0f * glyph.y + 1.0f)));
}
