// In an overlay the plate ends at the margin round the text's box.
#include "effects/toolkit/clip.glsl"

struct PlateEdge {
    float4 box;
    float per_margin;  // zero where the plate covers the canvas
};

// Falls from 1 near the text's box to 0 at the plate's edge. Heat fades with it, so that the edge never shows.
KERNEL real edge_fade(real2 place, PlateEdge edge) {
    real near = 1.0f;
    if (edge.per_margin > 0.0f) near = near_box(place, edge.box, edge.per_margin);
    return near * near;
}
