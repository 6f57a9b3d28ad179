#include "effects/vortex/patterns/tools.glsl"

// Cassini's ovals round two wandering lobes. The one that crosses itself is the brightest.
KERNEL Lens lobes(Spot s) {
    real2 lobe = (s.reach.x > s.reach.y ? real2(0.9f, -0.1f) : real2(0.1f, 0.9f)) + real2(s.sway) * 0.22f;
    real oval = sqrt(length(s.p - lobe) * length(s.p + lobe)) / length(lobe);
    real apart = 0.8f * step(0.1f, abs(oval - 1.0f));
    real ink =
        max(band((oval - 1.0f) / (s.r + 0.12f), 0.06f), lines(4.0f * oval, 0.22f) * apart * rise(2.2f, 0.9f, oval));
    return streaming(ink, 0.4f * oval);
}

// The field lines of a magnet, round a planet.
KERNEL Lens dipole(Spot s) {
    real side = s.p.x + 0.15f * s.sway.x * s.p.y;
    real shell = log_of(s.r * s.r * s.r / (side * side + 0.0001f));
    real ink = lines(1.9f * shell, 0.19f) * rise(3.2f, 1.6f, shell) * rise(0.28f, 0.36f, s.r) * 0.85f;
    return streaming(max(ink, band(s.r, 0.22f)),
                     0.3f * side * abs(side) / (s.r * s.r * s.r + 0.05f) * rise(0.2f, 0.4f, s.r));
}

// Seven metaballs that merge and part, as the wax in a lava lamp does.
KERNEL Lens lava(Spot s) {
    real pull = 0.0f;
    for (int body = 0; body < 7; ++body) {
        float n = float(body);
        real2 at = real2(sine(0.005f * float(1 + body % 3) * s.t + 0.143f * n), sine(0.02f * s.t + 0.38f * n));
        real2 q = s.p - at * s.reach * real2(0.8f, 0.62f);
        pull += (0.035f + 0.011f * n) / (dot(q, q) + 0.02f);
    }
    return streaming(rise(0.85f, 1.0f, pull) * (1.0f - 0.65f * rise(1.0f, 2.2f, pull)), 0.1f * log_of(pull));
}

// The Julia set of z^2 + c, for a wandering c near Douady's rabbit. Glyphs run round its shores.
KERNEL Lens julia(Spot s) {
    real2 z = real2(s.p.x + 0.45f * s.p.y, s.p.y - 0.45f * s.p.x) * 0.8f;
    real2 c = real2(-0.12f, 0.76f) + real2(s.sway) * 0.05f;
    real stay = 0.0f;
    for (int round = 0; round < 24; ++round) {
        z = clamp(real2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c, -9.0f, 9.0f);
        stay += 1.0f / (1.0f + 0.1f * dot(z, z));
    }
    return streaming(max(rise(7.0f, 14.0f, stay), 0.5f * lines(1.5f * log_of(stay - 1.0f), 0.14f)),
                     0.08f * log_of(stay));
}
