#include "effects/vortex/patterns/tools.glsl"

// Cassini's ovals round two wandering lobes. The one that crosses itself is the brightest.
KERNEL Lens lobes(Spot s) {
    real2 lobe = (s.reach.x > s.reach.y ? real2(0.9f, -0.1f) : real2(0.1f, 0.9f)) + real2(s.sway) * 0.22f;
    real oval = sqrt(length(s.p - lobe) * length(s.p + lobe)) / length(lobe);
    real ink = max(band(oval - 0.98f, 0.07f), lines(4.0f * oval, 0.22f) * 0.75f * rise(1.9f, 0.9f, oval));
    return streaming(ink, 0.4f * oval);
}

// The field lines of a magnet, round a planet.
KERNEL Lens dipole(Spot s) {
    real side = s.p.x + 0.15f * s.sway.x * s.p.y;
    real shell = log_of(s.r * s.r * s.r / (side * side + 0.0001f));
    real ink = lines(1.5f * shell, 0.2f) * rise(2.6f, 1.2f, shell) * rise(0.28f, 0.36f, s.r) * 0.85f;
    return streaming(max(ink, band(s.r, 0.22f)), 0.3f * side / (s.r + 0.3f) / (sqrt(s.r) + 0.1f));
}

// A pendulum's angle across and its speed down: swings in the middle, and full turns above and below.
KERNEL Lens pendulum(Spot s) {
    real energy = sqrt(2.6f * s.p.y * s.p.y + squared(sine(0.36f * s.p.x - 0.01f * s.t)));
    real ink = max(band(energy - 1.0f, 0.09f), 0.6f * lines(3.0f * energy, 0.2f));
    return lens(ink, 0.0f, 0.0f, real2(0.028f, 0.0f), 0.2f * energy);
}

// Three ellipses round a nucleus, each with a body that trails light.
KERNEL Lens orbits(Spot s) {
    real ink = max(band(s.r, 0.15f), dust(s.p));
    real2 drift = across(s.p) * 0.063f;
    for (int orbit = 0; orbit < 3; ++orbit) {
        real tilt = 0.01f * s.t + float(orbit) / 3.0f;
        real2 axis = real2(sine(tilt + 0.25f), sine(tilt));
        real2 q = real2(dot(s.p, axis), 2.8f * dot(s.p, across(axis)));
        real off = (length(q) - 0.95f) * length(q) / (length(real2(q.x, 2.8f * q.y)) + 0.01f);
        real light = band(off, 0.048f) * (0.55f + 0.6f * saw(turns_of(q) - 0.15f * s.t + 0.3f * float(orbit)));
        drift = select(light > ink, across(axis) * (0.25f * q.x) - axis * (0.7f * q.y), drift);
        ink = max(ink, light);
    }
    return drifting(ink, drift);
}

// The Julia set of z^2 + c, for a wandering c near Douady's rabbit. Glyphs run round its shores.
KERNEL Lens julia(Spot s) {
    real2 z = real2(s.p.x + 0.45f * s.p.y, s.p.y - 0.45f * s.p.x) * 0.8f;
    real2 c = real2(-0.12f, 0.76f) + real2(s.sway) * 0.05f;
    real stay = 0.0f;
    for (int round = 0; round < 16; ++round) {
        z = clamp(real2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c, -9.0f, 9.0f);
        stay += 1.0f / (1.0f + 0.1f * dot(z, z));
    }
    return lens(rise(2.0f, 10.0f, stay) - 0.72f * rise(13.0f, 14.8f, stay), 0.0f, 0.0f, real2(0.0f, 0.0f),
                0.25f * log_of(stay));
}
