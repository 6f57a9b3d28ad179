// Draws the grid's glyphs as pixels.
#include "effects/vortex/atlas.glsl"

SCATTER Sprite cell_glyph(real2 glyph, real4 colour, Table pieces, Cell cell, float2 pixels) {
    // The offset is not quite a half, so that no centre falls on a tie that the two devices might round differently.
    real2 centre = floor(cell.uv * pixels + 0.4987f);
    // A sprite on whole pixels and at its own size stays sharp, and is drawn as a plain copy.
    Sprite sprite;
    sprite.source = piece_source(pieces, glyph);
    sprite.corner = centre + xy(piece_measures(pieces, glyph));
    sprite.across = real2(sprite.source.z, 0.0f);
    sprite.down = real2(0.0f, sprite.source.w);
    sprite.colour = colour;
    return sprite;
}

// Glowing glyphs have more colour than alpha, so that they add up. A frame's alpha must be at least its colour.
SHADE real4 glyphs_on_ground(SPARSE real4 glyphs, SPARSE real4 ground) {
    real4 sum = min(glyphs + ground * (1.0f - glyphs.w), 1.0f);
    return real4(xyz(sum), max(max(sum.x, sum.y), max(sum.z, sum.w)));
}

SHADE real4 glyphs_on_opaque_ground(real4 glyphs, real3 ground) {
    return real4(xyz(glyphs) + ground * (1.0f - glyphs.w), 1.0f);
}
