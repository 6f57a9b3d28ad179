// What the toolkit draws for any effect: panels, letters, and the field of progress.
#include "kernel/geometry.glsl"

// A box with round corners. `inner` is the rectangle between the centres of the corners. Lengths are in pixels.
SHADE real4 panel(Cell cell, float4 inner, float radius, float4 colour) {
    return colour * clamp(0.5f + radius - distance_to_box(cell.index + 0.5f, inner), 0.0f, 1.0f);
}

// Draws one SpriteInstance, whose four float4 parts are the arguments.
SCATTER Sprite listed_sprite(real4 top_edge, real2 down, real4 source, real4 colour) {
    Sprite sprite;
    sprite.corner = xy(top_edge);
    sprite.across = zw(top_edge);
    sprite.down = down;
    sprite.source = source;
    sprite.colour = colour;
    return sprite;
}

// Normalises a sum of letters. They are added up so that joined ones meet with no seam, and where they overlap they
// take their mean colour.
SHADE real4 solid_letters(SPARSE real4 sum) { return sum * (1.0f / max(sum.w, 1.0f)); }

// Looks up each cell's progress in `table`. `turn` is the index of the cell's entry there.
SHADE real3 progress_field(real2 turn, Table table) { return xyz(fetch(table, turn)); }

// Passes a picture through unchanged, so that Canvas::over can enlarge it onto the frame.
SHADE real4 laid(SPARSE real4 colour) { return colour; }
