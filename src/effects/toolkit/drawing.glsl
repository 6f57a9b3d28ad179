// What the toolkit draws for any effect: panels, letters, and the field of progress.
#include "kernel/geometry.glsl"

// A box with round corners, of which `inner` is the part between their centres. Lengths are pixels.
SHADE real4 panel(Cell cell, float4 inner, float radius, float4 colour) {
    return colour * clamp(0.5f + radius - distance_to_box(cell.index + 0.5f, inner), 0.0f, 1.0f);
}

// The four parts of a SpriteInstance.
SCATTER Sprite listed_sprite(real4 top_edge, real2 down, real4 source, real4 colour) {
    Sprite sprite;
    sprite.corner = xy(top_edge);
    sprite.across = zw(top_edge);
    sprite.down = down;
    sprite.source = source;
    sprite.colour = colour;
    return sprite;
}

// Letters are added up, so that joined ones meet with no seam. Where they overlap, they take their mean colour.
SHADE real4 solid_letters(SPARSE real4 sum) { return sum * (1.0f / max(sum.w, 1.0f)); }

// `turn` is the place in `table` of each cell's progress.
SHADE real3 progress_field(real2 turn, Table table) { return xyz(fetch(table, turn)); }

// A small picture, enlarged onto the frame.
SHADE real4 laid(SPARSE real4 colour) { return colour; }
