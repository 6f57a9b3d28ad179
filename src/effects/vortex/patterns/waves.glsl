#include "effects/vortex/patterns/tools.glsl"

// The simplest lens: every cell looks to its left.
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

// Two strands and the rungs between them, along the frame's longer side.
KERNEL Lens helix(Spot s) {
    bool upright = s.reach.y > s.reach.x;
    real2 q = upright ? real2(s.p.y, s.p.x) : s.p;
    real turn = 0.4f * q.x - 0.08f * s.t;
    real strand = 0.6f * sine(turn);
    real depth = sine(turn + 0.25f);
    real slope = inversesqrt(1.0f + 2.3f * depth * depth);
    real ink = max(band((q.y - strand) * slope, 0.1f) * (0.75f + 0.3f * depth),
                   band((q.y + strand) * slope, 0.1f) * (0.75f - 0.3f * depth));
    ink = max(ink, 0.5f * lines(14.0f * turn, 0.22f) * step(abs(q.y), abs(strand)));
    return drifting(ink, upright ? real2(0.0f, 0.2f) : real2(0.2f, 0.0f));
}

// A ruled plain that rushes nearer, under a banded sun.
KERNEL Lens horizon(Spot s) {
    real below = max(s.p.y - 0.05f, 0.001f);
    real plain = max(lines(1.3f * s.p.x / (below + 0.12f), 0.09f), lines(1.7f * log_of(below) - 0.5f * s.t, 0.13f));
    real bands = step(0.8f * s.p.y + 0.55f, fract(5.5f * s.p.y - 0.25f * s.t));
    real sun = rise(0.68f, 0.65f, length(s.p + real2(0.0f, 0.22f))) * bands * (0.75f - 0.3f * s.p.y);
    mask ground = s.p.y > 0.05f;
    real2 rush = real2(s.p.x * below / (below + 0.12f), below) * 0.294f;
    return drifting(select(ground, plain * rise(-0.2f, 0.3f, below), sun), select(ground, rush, real2(0.0f, 0.045f)));
}

// In no list. Its `sway` is the pointer.
KERNEL Lens watcher(Spot s) {
    real2 q = s.p - real2(s.sway) * real2(0.4f, 0.16f);
    real d = length(q);
    real lid = 0.68f * (1.0f - 0.5f * s.p.x * s.p.x) - abs(s.p.y);
    real iris = rise(0.17f, 0.22f, d) * rise(0.52f, 0.48f, d) * (0.5f + 0.5f * wave(14.0f * turns_of(q)));
    real ink = max(max(band(lid, 0.06f), iris * step(0.0f, lid)), 0.4f * lines(4.0f * lid, 0.15f) * step(lid, 0.0f));
    return lens(ink, 0.0f, 0.0f, q * (0.4f * iris), 0.25f * min(lid, 0.1f));
}
