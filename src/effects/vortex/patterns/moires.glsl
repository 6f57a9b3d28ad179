#include "effects/vortex/patterns/tools.glsl"

// Where the waves of two sources agree: hyperbolas, along which glyphs leave.
KERNEL Lens fringes(Spot s) {
    real2 focus = real2(0.6f, 0.0f) + real2(s.sway) * 0.15f;
    real2 one = s.p - focus;
    real2 other = s.p + focus;
    real2 away = one / (length(one) + 0.01f) + other / (length(other) + 0.01f);
    return drifting(squared(wave(3.6f * (length(one) - length(other)))) * 0.9f, away * 0.16f);
}

// Two sets of rings that cancel where they cross.
KERNEL Lens rings(Spot s) {
    real2 focus = real2(0.62f, 0.1f) + real2(s.sway) * 0.2f;
    real one = length(s.p - focus);
    real other = length(s.p + focus);
    real beat = sine(2.6f * one - 0.15f * s.t) * sine(2.6f * other - 0.15f * s.t);
    return streaming(0.85f * rise(0.0f, 0.55f, beat), 0.14f * (one + other));
}

// A fine screen over one that is slightly turned: its dots swell and shrink in large patches.
KERNEL Lens halftone(Spot s) {
    real2 q = s.p + real2(-0.05f * s.t, 0.0f);
    real2 fine = fract(real2(q.x + q.y, q.x - q.y) * 3.2f) - 0.5f;
    real beat = wave(0.5f * s.p.x + 0.1f * s.p.y + 0.04f * s.t) + wave(0.55f * s.p.y - 0.1f * s.p.x);
    return drifting(rise(-0.05f, 0.2f, 0.3f * beat - length(fine)) * 0.9f, real2(0.05f, 0.0f));
}

// Ribbons that pass over and under, and run both ways.
KERNEL Lens weave(Spot s) {
    real2 q = s.p * 2.0f;
    real2 ribbon = floor(q + 0.5f);
    real warp = step(zigzag(q.x), 0.5f) * rise(0.15f, 0.8f, wave(0.5f * (q.y + ribbon.x)));
    real weft = step(zigzag(q.y), 0.5f) * rise(0.15f, 0.8f, wave(0.5f * (q.x + ribbon.y + 1.0f)));
    return drifting(0.8f * max(warp, weft),
                    select(warp > weft, real2(0.0f, parity(ribbon.x)), real2(parity(ribbon.y), 0.0f)) * 0.16f);
}

// Chladni's figure: the lines on a ringing plate where two standing waves cancel.
KERNEL Lens plate(Spot s) {
    real2 q = s.p * 0.25f;
    real height = sine(5.0f * q.x + 0.25f) * sine(2.0f * q.y + 0.25f) +
                  (0.8f + 0.4f * s.sway.x) * sine(2.0f * q.x + 0.25f) * sine(5.0f * q.y + 0.25f);
    return streaming(band(height, 0.3f) * 0.95f, 0.04f * height);
}
