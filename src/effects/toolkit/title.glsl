// What kernels need of titles and overlays. See title.hpp and overlay.hpp.
#include "kernel/geometry.glsl"

// How far this place's own entrance and exit have come, each 0 to 1. `chance`, 0 to 1, makes the fronts ragged.
KERNEL real2 own_fronts(real2 place, real chance, float4 sweep, float2 fronts) {
    real along = clamp(place.x * sweep.x + place.y * sweep.y + sweep.z, 0.0f, 1.0f);
    real2 turns = real2(along, along);
    if (sweep.w > 0.0f) {
        along = min(length((place - xy(sweep)) * zw(sweep)), 1.0f);
        turns = real2(along, 1.0f - along);
    }
    return clamp((real2(fronts) - 0.41f * turns - 0.14f * clamp(chance, 0.0f, 1.0f)) * (1.0f / 0.449f), 0.0f, 1.0f);
}

// From the line along the middle of a box, so that its contours have no corners.
KERNEL real distance_to_spine(real2 place, float4 box) {
    float side = box.z < box.w ? box.z : box.w;
    return length(max(abs(place - (xy(box) + zw(box) * 0.5f)) - (zw(box) - side) * 0.5f, 0.0f));
}

// 1 in and near the box, and 0 from 1 / `per_margin` beyond it.
KERNEL real fenced(real2 place, float4 box, float per_margin) {
    return smoothstep(1.0f, 0.25f, distance_to_box(place, box) * per_margin);
}
