#include "effects/toolkit/clip.glsl"

// The pointer leaves a soft mark. Each cell keeps a share of what was just below it, so the mark rises.
SHADE real mark_trail(Cell cell, Table trail, float4 area, float4 stroke, float strength, float keep) {
    real below = lookup(trail, uv_in(area, cell.place + real2(0.0f, 0.002f))).x;
    return keep * below + strength * swept_gaussian(cell.place, stroke, 0.08f);
}

struct Paint {
    float4 ink;
    float4 accent;
    float4 tinted_area;
    float shimmer;
};

// The letters fade in and out as their progress says, and take the accent's colour where the trail is.
SHADE real4 show_letters(Cell cell, SPARSE real letters, real2 progress, real trail, Table tints, Paint paint) {
    real4 own = tint_at(tints, paint.tinted_area, cell.place);
    real warmth = min(trail + 0.3f * paint.shimmer, 1.0f);
    real4 colour = mix(own + paint.ink * (1.0f - own.w), real4(paint.accent), warmth);
    return colour * (letters * progress.x * (1.0f - progress.y));
}
