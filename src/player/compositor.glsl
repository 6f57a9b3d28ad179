// What the compositor itself draws.

// `shift` leads from a cell of the target to the cell of the source that goes there.
SHADE real4 shifted(Table source, Cell cell, float2 shift) { return fetch(source, cell.index + shift); }

SHADE real4 label_piece(Table atlas, Cell cell, float2 shift, float4 colour) {
    return colour * fetch(atlas, cell.index + shift).x;
}

// The middle of a picture, `span` of its width and height. Four samples to a pixel serve down to a quarter of its size.
SHADE real4 cropped(Table picture, Cell cell, float2 span, float2 pixel) {
    real2 uv = (cell.uv - 0.5f) * span + 0.5f;
    real2 aside = real2(pixel) * span * 0.25f;
    real2 across = real2(aside.x, -aside.y);
    return 0.25f * (lookup(picture, uv - aside) + lookup(picture, uv + aside) + lookup(picture, uv - across) +
                    lookup(picture, uv + across));
}

// `pieces` has a column for each glyph, and two rows for each size: the piece, and its corner from the cell's centre.
SCATTER Sprite grid_glyph(real2 glyph, real4 colour, Table pieces, Cell cell, float2 pixels) {
    real2 at = real2(glyph.x, 2.0f * glyph.y);
    // Not quite a half, so that no centre is a tie for the devices to round apart.
    real2 centre = floor(cell.uv * pixels + 0.4987f);
    // Whole pixels and its own size keep it sharp, and make it a plain copy.
    Sprite sprite;
    sprite.source = fetch(pieces, at);
    sprite.corner = centre + xy(fetch(pieces, at + real2(0.0f, 1.0f)));
    sprite.across = real2(sprite.source.z, 0.0f);
    sprite.down = real2(0.0f, sprite.source.w);
    sprite.colour = colour;
    return sprite;
}

SHADE real4 glyphs_on_ground(SPARSE real4 glyphs, SPARSE real4 ground) { return glyphs + ground * (1.0f - glyphs.w); }

SHADE real4 glyphs_on_opaque_ground(real4 glyphs, real3 ground) {
    return real4(xyz(glyphs) + ground * (1.0f - glyphs.w), 1.0f);
}
