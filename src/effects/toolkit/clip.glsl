// Helpers with which an effect's kernels use the clip's progress, box and letter colours.
#include "kernel/geometry.glsl"

// Roughens the fronts of an entrance (x) and an exit (y). `progress` is from Progress::field. `chance` is a random
// number from 0 to 1, and delays the front most where it is 1.
KERNEL real2 ragged(real2 progress, real chance) {
    return clamp((0.589f * progress - 0.14f * clamp(chance, 0.0f, 1.0f)) * (1.0f / 0.4485f), 0.0f, 1.0f);
}

// The distance from the segment along the middle of a box. Its contours are rounded, with no corners.
KERNEL real distance_to_spine(real2 place, float4 box) {
    float side = box.z < box.w ? box.z : box.w;
    return length(max(abs(place - (xy(box) + zw(box) * 0.5f)) - (zw(box) - side) * 0.5f, 0.0f));
}

// A mask that is 1 in and near the box, and fades to 0 at 1 / `per_margin` beyond it. Pass the Context's `text_box` and
// `per_margin`.
KERNEL real near_box(real2 place, float4 box, float per_margin) {
    return smoothstep(1.0f, 0.25f, distance_to_box(place, box) * per_margin);
}

// The own colour of the letter nearest to a place, premultiplied. It is transparent where that letter has no colour of
// its own, and so takes the ink. `table` and `area` are the members of a Tints.
KERNEL real4 tint_at(Table table, float4 area, real2 place) {
    real4 tint = real4(0.0f);
    if (area.z > 0.0f) tint = lookup(table, uv_in(area, place));
    return tint;
}

// Lays a colour from tint_at() over the usual colour.
KERNEL real3 tinted(real3 usual, real4 tint) { return xyz(tint) + usual * (1.0f - tint.w); }
