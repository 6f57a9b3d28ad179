// What kernels need of titles and overlays. See title.hpp and overlay.hpp.
#include "kernel/geometry.glsl"

// How far this place's own entrance and exit have come, each 0 to 1. `chance`, 0 to 1, makes the fronts ragged.
SHARED real2 own_fronts(real2 place, real chance, float3 sweep, float2 fronts) {
    real turn =
        0.41f * clamp(place.x * sweep.x + place.y * sweep.y + sweep.z, 0.0f, 1.0f) + 0.14f * clamp(chance, 0.0f, 1.0f);
    return clamp((real2(fronts) - turn) * (1.0f / 0.449f), 0.0f, 1.0f);
}

// 1 in and near the box, and 0 from 1 / `per_margin` beyond it.
SHARED real fenced(real2 place, float4 box, float per_margin) {
    return smoothstep(1.0f, 0.25f, distance_to_box(place, box) * per_margin);
}
