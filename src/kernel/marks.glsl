// What a scatter kernel can return, and the formulas by which both devices draw it.
// Colours are premultiplied. A mark whose colour is all zero is not drawn.

// A Gaussian spot that ends at `radius`.
struct Disc {
    real2 centre;
    real radius;
    real4 colour;
};

// An oriented quad: a disc drawn out along a segment.
struct Streak {
    real2 tail;
    real2 head;
    real radius;
    real4 colour;
};

// A tinted piece of an atlas on the parallelogram corner + u * across + v * down, for u and v from 0 to 1.
// `source` is x, y, width and height in the atlas's cells.
struct Sprite {
    real2 corner;
    real2 across;
    real2 down;
    real4 source;
    real4 colour;
};

// (1 - d^2)^3 stays within 0.08 of exp(-3 d^2) and reaches zero at d = 1, so the spot has no rim.
KERNEL real spot_weight(real squared_distance) {
    real inside = max(1.0f - squared_distance, 0.0f);
    return inside * inside * inside;
}

// `offset` is from the tail, and `along` is from tail to head, both in radii.
KERNEL real streak_weight(real2 offset, real2 along, real inverse_squared_length) {
    real2 aside = offset - along * clamp(dot(offset, along) * inverse_squared_length, 0.0f, 1.0f);
    return spot_weight(dot(aside, aside));
}

// A mark narrower than this many cells would flicker as it moves, so it is widened, and dimmed to match.
const float least_radius = 1.4f;

// A sprite that covers fewer cells than this is degenerate, and is not drawn.
const float least_sprite_area = 1e-6f;

// Sprites sample their atlas at the nearest of this many steps to a cell, as GPUs do. The rounding errors of scaling
// then cannot disturb one that is meant to sample on the atlas's cells, or midway between them.
const float atlas_steps = 256.0f;

// `origin` is the corner of the target's area, and `scale` is the target's cells to a unit.
KERNEL Disc in_cells(Disc disc, float2 origin, float2 scale) {
    real wanted = disc.radius * scale.y;
    Disc placed;
    placed.centre = (disc.centre - origin) * scale;
    placed.radius = max(wanted, least_radius);
    real dimming = wanted / placed.radius;
    placed.colour = disc.colour * (dimming * dimming);
    return placed;
}

KERNEL Streak in_cells(Streak streak, float2 origin, float2 scale) {
    real wanted = streak.radius * scale.y;
    Streak placed;
    placed.tail = (streak.tail - origin) * scale;
    placed.head = (streak.head - origin) * scale;
    placed.radius = max(wanted, least_radius);
    // Its light is r (0.91 L + 0.79 r): the body and the two caps.
    real body = 1.16f * length(placed.head - placed.tail);
    placed.colour = streak.colour * (wanted * (body + wanted) / (placed.radius * (body + placed.radius)));
    return placed;
}

KERNEL Sprite in_cells(Sprite sprite, float2 origin, float2 scale) {
    Sprite placed = sprite;
    placed.corner = (sprite.corner - origin) * scale;
    placed.across = sprite.across * scale;
    placed.down = sprite.down * scale;
    return placed;
}

// What to add before rounding to 8 bits, in levels: the R2 sequence over the cell's index. It stays under half a
// level, so zero stays zero, and one offset serves all channels, so alpha stays the largest.
KERNEL real dither_offset(real2 index) { return 0.98f * (fract(0.75488281f * index.x + 0.56983948f * index.y) - 0.5f); }
