#include "effects/vortex/patterns/tools.glsl"

// Rings of petals, from the outermost in, that turn against one another.
KERNEL Lens lotus(Spot s) {
    real ink = 0.0f;
    real spin = 0.01f;
    for (int ring = 3; ring >= 0; --ring) {
        float rate = (ring & 1) == 0 ? 0.015f : -0.01f;
        float size = 0.36f + float(ring) * (0.27f + 0.05f * float(ring));
        real aside = zigzag(float(6 + 3 * ring) * (s.a - rate * s.t));
        real depth = size * (1.0f - aside * (0.14f + 0.2f * aside)) - s.r;
        ink = select(depth > -0.05f, rise(-0.03f, 0.01f, depth) * squared(rise(0.36f, 0.0f, depth)), ink);
        spin = select(depth > -0.05f, real(rate), spin);
    }
    return turning(max(ink * (1.1f - 0.3f * s.r), band(s.r, 0.09f)), spin, 0.0f);
}

KERNEL Lens star(Spot s) {
    real edge = s.r * sine(0.1f * zigzag(5.0f * (s.a - 0.01f * s.t) + 0.25f) + 0.065f);
    return turning(saw(1.25f * log_of(edge) - 0.2f * s.t) * rise(0.0f, 0.12f, s.r), 0.01f, 0.16f);
}

// Frost that grows out along six arms for ever.
KERNEL Lens snowflake(Spot s) {
    real fold = zigzag(6.0f * (s.a - 0.01f * s.t)) / 12.0f;
    real2 q = real2(sine(fold + 0.25f), sine(fold)) * s.r;
    real twigs = lines(3.4f * (q.x - 0.75f * q.y) - 0.15f * s.t, 0.24f) * rise(0.085f, 0.02f, fold);
    return turning(max(band(q.y, 0.05f), twigs) * rise(2.6f, 0.4f, s.r), 0.01f, 0.05f);
}

// Eight circles that all pass through the centre.
KERNEL Lens rosette(Spot s) {
    real aside = turns_of(real2(s.r, sqrt(max(0.94f - s.r * s.r, 0.0f))));
    real angle = s.a - 0.015f * s.t;
    real nearest = min(zigzag(8.0f * (angle + aside)), zigzag(8.0f * (angle - aside))) * s.r * sine(aside);
    real ink =
        select(s.r < 0.97f, band(nearest, 0.11f), 0.45f * lines(24.0f * s.a + 0.24f * s.t, 0.16f) * step(1.1f, s.r));
    return turning(ink, select(s.r < 1.03f, real(0.015f), real(-0.01f)), 0.0f);
}

// Broken rings, each at its own speed.
KERNEL Lens dial(Spot s) {
    real ring = floor(s.r * 5.0f);
    real luck = dice(ring, 3.0f);
    real spin = parity(ring) * (0.015f + 0.005f * floor(14.0f * luck / (1.0f + 0.5f * ring)));
    real arcs = fract((1.0f + floor(luck * (2.0f + 2.0f * ring))) * (s.a - spin * s.t) + luck);
    return turning(step(fract(s.r * 5.0f), 0.6f) * step(0.3f, arcs) * arcs, spin, 0.0f);
}
