#include "kernel/geometry.glsl"

// The pointer leaves a soft mark. Each cell keeps a share of what was just below it, so the mark rises.
SHADE real mark_trail(Cell cell, Table trail, float4 area, float4 stroke, float strength, float keep) {
    real below = lookup(trail, uv_in(area, cell.place + real2(0.0f, 0.002f))).x;
    return keep * below + strength * swept_gaussian(cell.place, stroke, 0.08f);
}

struct Tint {
    float4 accent;
    float shimmer;
};

// The letters fade in and out as their progress says, and take the accent's colour where the trail is.
SHADE real4 show_letters(SPARSE real4 letters, real2 progress, real trail, Tint tint) {
    real warmth = min(trail + 0.3f * tint.shimmer, 1.0f);
    return mix(letters, tint.accent * letters.w, warmth) * (progress.x * (1.0f - progress.y));
}
