#include "effects/vortex/patterns/tools.glsl"

// The simplest pattern: a steady flow to the right, so that every cell copies one on its left.
KERNEL Lens current(Spot s) {
    return drifting(0.9f * saw(1.25f * (s.p.x + zigzag(0.5f * s.p.y) * 0.9f) - 0.5f * s.t), real2(0.4f, 0.0f));
}

// Ranges of hills, the nearer ones passing faster.
KERNEL Lens ridges(Spot s) {
    real ink = 0.0f;
    real speed = 0.02f;
    for (int range = 0; range < 4; ++range) {
        float near = float(range);
        real along = 2.2f * s.p.x + 0.1f * (1.0f + near) * s.t + 5.0f * near;
        real crest = 0.42f * cloud(along, 3.0f * near) + 0.1f * zigzag(0.9f * along);
        real depth = s.p.y + crest + (0.38f - 0.45f * near) * s.reach.y;
        ink = select(depth > 0.0f, squared(rise(0.42f, 0.0f, depth)) * (0.65f + 0.12f * near), ink);
        speed = select(depth > 0.0f, real(0.0455f * (1.0f + near)), speed);
    }
    return drifting(ink, real2(-speed, 0.0f));
}

// Skeins that wind round one another along the frame's longer side, and come loose at their crests.
KERNEL Lens helix(Spot s) {
    bool upright = s.reach.y > s.reach.x;
    real2 q = upright ? real2(s.p.y, s.p.x) : s.p;
    real ink = 0.0f;
    for (int strand = 0; strand < 3; ++strand) {
        real turn = 0.3f * q.x - 0.06f * s.t + float(strand) / 3.0f;
        real off = (q.y - 0.62f * sine(turn)) / (0.16f + 0.2f * squared(sine(turn)));
        ink = max(ink, band(off, 1.0f) * (0.45f + 0.55f * wave(1.5f * off)) * (0.7f + 0.4f * sine(turn + 0.25f)));
    }
    return drifting(ink, upright ? real2(0.0f, 0.2f) : real2(0.2f, 0.0f));
}

// The hidden pattern, which the Konami code shows: an eye that follows the pointer. Its `sway` is the pointer's place.
KERNEL Lens watcher(Spot s) {
    real2 q = s.p - real2(s.sway) * real2(0.4f, 0.16f);
    real d = length(q);
    real lid = 0.68f * (1.0f - 0.5f * s.p.x * s.p.x) - abs(s.p.y);
    real iris = rise(0.17f, 0.22f, d) * rise(0.52f, 0.48f, d) * (0.5f + 0.5f * wave(14.0f * turns_of(q)));
    real ink = max(max(band(lid, 0.06f), iris * step(0.0f, lid)), 0.4f * lines(4.0f * lid, 0.15f) * step(lid, 0.0f));
    return lens(ink, 0.0f, 0.0f, q * (0.4f * iris), 0.25f * min(lid, 0.1f));
}
