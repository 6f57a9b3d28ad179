// The liquid as an implicit surface. Each letter and drop has a field called its level, which is its inflation (see
// inflation.hpp) plus `skin`, clamped at zero. The liquid's edge is where the level equals `skin`. Levels are joined by
// the cube root of the sum of their cubes, so parts run together smoothly, like metaballs. A scattered mark's weight is
// the cube of a paraboloid, which makes a lone drop an exact sphere.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

const float skin = 0.2f;

struct Rippling {
    float stiffness;  // the square of the waves' speed in cells a tick
    float kept;
    float2 landing;
    float force;
    float radius;
};

struct Motion {
    float2 drift;
    float height;
    float unit;
    float wobble;
    float pulse;
    float peak;
    float foot;  // the baseline toward which melting letters slump
    uint key;
};

// One step of the wave equation, on the surface's height (x) and speed (y). A drop that lands pushes the centre one way
// and a ring round it the other, so that it adds no volume.
SHADE real2 rippled(Cell cell, Cross height, real2 state, Rippling rippling) {
    real2 offset = (cell.place - rippling.landing) * (1.0f / rippling.radius);
    real power = 0.5f * dot(offset, offset);
    real speed =
        state.y + rippling.stiffness * (height.west + height.east + height.north + height.south - 4.0f * height.here);
    if (rippling.force > 0.0f) speed += rippling.force * (1.0f - power) * exp(-power);
    real2 next = real2(state.x + speed, speed) * sqrt(real(rippling.kept));
    return select(abs(next.x) + abs(next.y) > 1e-7f, next, real2(0.0f));
}

// How the letters are distorted as they sway, form and melt. Returns the offset at which to sample their inflation (x
// and y), a factor for the level (z), and an amount to subtract from the level after that (w).
SHADE real4 swaying(Cell cell, CUBIC real2 progress, real ripple, Motion motion) {
    real2 place = cell.place * (1.0f / motion.height);
    real2 sway = simplex(place * 1.25f + motion.drift, motion.key).gradient;
    real lumps = simplex(place * 2.3f - motion.drift, motion.key + 1u).value;
    real column = simplex(real2(place.x * 2.6f, place.y * 0.3f), motion.key + 2u).value;
    real unsettled = smoothstep(1.0f, 0.6f, progress.x);
    real2 shift = sway * (motion.unit * (0.02f * motion.wobble + 0.1f * unsettled));
    real slump = smoothstep(0.0f, 0.85f, progress.y) * (0.56f + 0.12f * column);
    shift.y -= motion.height * 0.12f * progress.y * progress.y +
               clamp(motion.foot - cell.place.y, 0.0f, motion.height) * (slump / (1.0f - slump)) * 0.8f;
    real missing = max(smoothstep(1.0f, 0.3f, progress.x), smoothstep(0.4f, 0.95f, progress.y));
    real gain =
        1.0f + (0.09f * motion.wobble + 0.7f * missing) * lumps + clamp(ripple, -0.5f, 0.8f) + 0.4f * motion.pulse;
    // Most of the liquid is far thinner than its peak, so the peak's value is subtracted only when nearly all is
    // missing.
    real square = missing * missing;
    return real4(shift, real2(gain * (1.0f - square * square), missing * 0.5f + square * square * motion.peak));
}

// Draws one Blob. A drop adds the cube of its level to x. A hollow adds to y the share by which it lowers its letter's
// level.
SCATTER Streak draw_blob(real4 ends, real2 traits, Table map, float4 area, float unit, float freedom, float lasting) {
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    real radius = traits.x * (lasting / unit) * max(lookup(map, uv_in(area, streak.head)).z, freedom);
    real top = 0.25f * radius * radius + skin * smoothstep(0.0f, 0.12f, radius);
    streak.radius = unit * mix(2.0f * sqrt(top), 3.0f, traits.y);
    streak.colour = real4(top * top * top * (1.0f - traits.y), min(0.16f * radius, 0.25f) * traits.y, 0.0f, 0.0f);
    return streak;
}

SHADE real level(Cell cell, real2 loose, CUBIC real4 swaying, Table inflation, float4 area) {
    real own = max(lookup(inflation, uv_in(area, cell.place + xy(swaying))).x + skin, 0.0f);
    real letters = max(own * swaying.z * (1.0f - min(loose.y, 0.42f)) - swaying.w, 0.0f);
    real sum = letters * letters * letters + loose.x;
    real joined = 0.0f;
    if (anywhere(sum > 1e-6f)) joined = select(sum > 1e-6f, pow(sum + 1e-9f, 1.0f / 3.0f), real(0.0f));
    return joined;
}

// Returns the level (x) and its gradient (y and z).
SHADE real3 sloped(Cross level, float per_step) {
    return real3(level.here, (level.east - level.west) * per_step, (level.south - level.north) * per_step);
}

SHADE real silhouette(Cell cell, Table level, float4 area, float2 shift) {
    return smoothstep(0.3f * skin, 1.8f * skin, lookup(level, uv_in(area, cell.place + shift)).x);
}
