// The kernels with which the compositor places the canvas, labels and a background picture.

// Copies the source with an offset. A target cell takes the source cell whose index is its own plus `shift`.
SHADE real4 shifted(Table source, Cell cell, float2 shift) { return fetch(source, cell.index + shift); }

SHADE real4 label_piece(Table atlas, Cell cell, float2 shift, float4 colour) {
    return colour * fetch(atlas, cell.index + shift).x;
}

// Stretches the middle of a picture over the target. `span` is the fraction of the picture's width and height that
// shows, and `pixel` is a target pixel's size in uv. Each pixel averages four samples, which is enough for shrinking to
// a quarter of the size.
SHADE real4 cropped(Table picture, Cell cell, float2 span, float2 pixel) {
    real2 uv = (cell.uv - 0.5f) * span + 0.5f;
    real2 aside = real2(pixel) * span * 0.25f;
    real2 across = real2(aside.x, -aside.y);
    return 0.25f * (lookup(picture, uv - aside) + lookup(picture, uv + aside) + lookup(picture, uv - across) +
                    lookup(picture, uv + across));
}
