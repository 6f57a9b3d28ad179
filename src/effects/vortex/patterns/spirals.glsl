#include "effects/vortex/patterns/tools.glsl"

KERNEL Lens galaxy(Spot s) {
    real2 q = real2(0.62f * s.p.x - 0.22f * s.p.y, 0.42f * s.p.x + 1.18f * s.p.y);
    real d = length(q);
    real arms = squared(wave(2.0f * turns_of(q) - 0.05f * s.t + 1.25f * log_of(d + 0.1f))) * rise(1.6f, 0.4f, d);
    real2 orbit = real2(0.22f * q.x - 1.18f * q.y, 0.62f * q.x + 0.42f * q.y) * 0.19f;
    return drifting(arms + rise(0.3f, 0.0f, d), orbit);
}

// Archimedes' spiral: one line, evenly wound.
KERNEL Lens coil(Spot s) {
    return turning(0.9f * lines(3.4f * s.r - s.a + 0.25f * s.t, 0.27f), 0.04f, -0.062f / (s.r + 0.01f));
}

// Seeds where 13 arms one way cross 21 the other.
KERNEL Lens sunflower(Spot s) {
    real growth = 0.15915494f * s.log_r - 0.015f * s.t;
    real2 seed = fract(real2(13.0f * s.a + 21.0f * growth, 21.0f * s.a - 13.0f * growth)) - 0.5f;
    return turning(band(length(seed), 0.42f) * rise(0.08f, 0.3f, s.r) * rise(1.9f, 1.0f, s.r), 0.0f, 0.094f);
}

KERNEL Lens nautilus(Spot s) {
    real angle = fract(s.a - 0.02f * s.t);
    real whorl = (s.log_r + 0.72f) / 0.9f - angle;
    real out_of = fract(whorl);
    real chambers = 0.75f * saw(13.0f * angle + 2.6f * out_of * (1.2f - out_of));
    return turning(max(lines(whorl, 0.09f), chambers * step(whorl, 0.0f)) * step(whorl, 0.1f), 0.02f, 0.0f);
}

// Each side of the square lies a quarter of a gap further out than the last.
KERNEL Lens maze(Spot s) {
    real2 q = s.p * 2.8f;
    real side = max(max(q.x + step(q.y, 0.0f), q.y + 0.25f), max(0.5f - q.x, 0.75f - q.y));
    real pulse = 0.6f + 0.4f * saw(s.a - 0.1f * s.t - 0.3f * s.r);
    return streaming(lines(side, 0.24f) * pulse, 0.022f * sine(side));
}

// Arms that unwind from one pole and wind into another.
KERNEL Lens twin(Spot s) {
    real2 pole = real2(s.reach) * 0.42f * real2(1.0f, s.reach.y > s.reach.x ? 1.0f : 0.0f) + real2(s.sway) * 0.1f;
    real2 near = s.p - pole;
    real2 far = s.p + pole;
    real arm = 2.0f * (turns_of(near) - turns_of(far)) + 1.5f * log_of(length(near) / (length(far) + 0.001f));
    real room = min(length(near), length(far));
    return streaming(saw(arm - 0.05f * s.t) * rise(0.0f, 0.12f, room), 0.035f * room * sine(arm - 0.05f * s.t + 0.2f));
}
