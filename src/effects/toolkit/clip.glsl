// What an effect's kernels need of its clip.
#include "kernel/geometry.glsl"

// Roughens the fronts of an entrance and an exit. `progress` is from Progress::field, and a `chance` of 1 comes latest.
KERNEL real2 ragged(real2 progress, real chance) {
    return clamp((0.589f * progress - 0.14f * clamp(chance, 0.0f, 1.0f)) * (1.0f / 0.4485f), 0.0f, 1.0f);
}

// From the line along the middle of a box, so that its contours have no corners.
KERNEL real distance_to_spine(real2 place, float4 box) {
    float side = box.z < box.w ? box.z : box.w;
    return length(max(abs(place - (xy(box) + zw(box) * 0.5f)) - (zw(box) - side) * 0.5f, 0.0f));
}

// 1 in and near the box, and 0 from 1 / `per_margin` beyond it. Both are the context's.
KERNEL real near_box(real2 place, float4 box, float per_margin) {
    return smoothstep(1.0f, 0.25f, distance_to_box(place, box) * per_margin);
}

// The colour that the letter nearest to a place has of its own, premultiplied. It is clear where that letter has none,
// and so takes the ink. `table` and `area` are a Tints.
KERNEL real4 tint_at(Table table, float4 area, real2 place) {
    real4 tint = real4(0.0f);
    if (area.z > 0.0f) tint = lookup(table, uv_in(area, place));
    return tint;
}

// That colour in place of a usual one.
KERNEL real3 tinted(real3 usual, real4 tint) { return xyz(tint) + usual * (1.0f - tint.w); }
