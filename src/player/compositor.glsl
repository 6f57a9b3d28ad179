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
