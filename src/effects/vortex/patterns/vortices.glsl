#include "effects/vortex/patterns/tools.glsl"

// Three arms, along which glyphs fall faster the nearer they are.
KERNEL Lens whirlpool(Spot s) {
    real arm = 3.0f * (s.a - 0.025f * s.t) + 1.35f * s.log_r;
    real fall = 0.03f / (s.r + 0.2f);
    real ink = saw(arm) * (1.0f - 0.45f * rise(0.3f, 0.9f, s.r) * wave(4.0f * arm + 0.85f)) * (1.2f - 0.2f * s.r);
    return turning(ink * rise(0.02f, 0.1f, s.r), 0.025f + fall, fall * (-3.0f / 1.35f));
}

KERNEL Lens hurricane(Spot s) {
    real twist = s.a - 0.025f * s.t + 0.4f * s.log_r;
    real cover = 0.7f * cloud(20.0f * twist, 5.0f * s.log_r + 0.3f * s.t) + 0.4f * wave(2.0f * twist) - 0.62f * s.r;
    return turning(rise(-0.25f, 0.6f, cover) * rise(0.1f, 0.22f, s.r), 0.049f, -0.06f);
}

// A disc seen nearly edge on, and its far side bent round the hole.
KERNEL Lens black_hole(Spot s) {
    real2 q = real2(s.p.x, 4.5f * s.p.y + 0.7f * s.p.x);
    real d = length(q);
    real disc = band(d - 1.1f, 0.62f) * (0.6f + 0.4f * wave(3.0f * d)) * (0.9f - 0.2f * s.p.x);
    disc = select(s.r < 0.45f && q.y < 0.0f, real(0.0f), disc);
    real halo = rise(0.4f, 0.45f, s.r) * squared(squared(rise(1.3f, 0.4f, s.r)));
    real2 orbit = real2(-q.y, (q.x + 0.7f * q.y) / 4.5f);
    return drifting(max(disc, halo), select(disc > 0.0f, orbit * 0.4f, across(s.p) * (0.25f / (s.r * s.r + 0.1f))));
}

KERNEL Lens tornado(Spot s) {
    real height = 0.5f - s.p.y * (0.5f / s.reach.y);
    real side = s.p.x - 0.3f * (1.0f - height) * sine(0.7f * height + 0.05f * s.t);
    real width = 0.1f + 0.3f * height + 0.95f * height * height * height;
    real bulge = sqrt(band(side / width, 1.0f));
    real hoop = 0.6f * s.t + 3.6f * s.p.y - 1.5f * bulge * width;
    real funnel = min(2.0f * bulge, 1.0f) * (0.15f + saw(hoop));
    real debris = band(height, 0.16f) * band(side, 1.2f) * cloud(7.0f * s.p.x - 2.0f * s.t, 12.0f * s.p.y);
    return drifting(max(funnel, debris), real2(0.25f + 0.3f * bulge, -0.167f * step(0.01f, bulge)));
}

// Eddies that turn alternate ways, as behind a post in a river.
KERNEL Lens street(Spot s) {
    real along = s.p.x * 1.15f - 0.1f * s.t;
    real way = parity(floor(along));
    real2 q = real2((fract(along) - 0.5f) / 1.15f, mod(s.p.y + 0.3f * way + 0.7f, 1.4f) - 0.7f);
    real d = length(q);
    real inside = rise(0.47f, 0.38f, d);
    real ink = inside * saw(way * turns_of(q) - 0.2f * s.t + 4.2f * d);
    return drifting(ink, real2(0.087f, 0.0f) + across(q) * (1.257f * way * inside));
}

KERNEL Lens tunnel(Spot s) {
    real depth = 2.0f * s.log_r - 0.4f * s.t;
    real tile = step(0.5f, fract(8.0f * s.a - 0.08f * s.t + 0.5f * floor(depth)));
    return turning(tile * (0.45f + 0.55f * fract(depth)) * rise(0.05f, 0.5f, s.r), 0.01f, 0.2f);
}
