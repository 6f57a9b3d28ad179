#include "effects/vortex/patterns/tools.glsl"

// Each column of cells has its own speed.
KERNEL Lens columns(Spot s) {
    real column = floor(s.p.x / s.column + 0.25f);
    real rate = 0.12f + 0.005f * floor(44.0f * dice(column, 1.0f));
    real drop = fract(0.4f * s.p.y - rate * s.t + dice(column, 2.0f));
    real ink = 0.85f * rise(0.2f, 1.0f, drop) + 0.5f * step(0.97f, drop);
    return drifting(ink * rise(0.25f, 0.6f, dice(column, 3.0f)), real2(0.0f, 2.5f * rate));
}

// Seen from the side: threads that leave a lip on parabolas, and spread into spray.
KERNEL Lens waterfall(Spot s) {
    real fallen = sqrt(max(0.47f + s.p.y * (0.5f / s.reach.y), 0.0f));
    real aside = (s.p.x / s.reach.x + 0.95f - 1.2f * fallen) / (0.3f + 0.35f * fallen);
    real threads = band(aside, 1.0f) * 1.5f * squared(cloud(11.0f * aside, 4.0f * fallen - 1.2f * s.t));
    real spray = rise(0.8f, 1.05f, fallen) * band(aside, 2.2f) * cloud(6.0f * s.p.x, 6.0f * s.p.y + s.t);
    return drifting(threads * min(9.0f * fallen, 1.0f) + spray, real2(0.36f * s.reach.x, 1.2f * fallen * s.reach.y));
}

KERNEL Lens storm(Spot s) {
    real below = s.p.y + 0.62f * s.reach.y - 0.2f * abs(sine(0.7f * s.p.x - 0.025f * s.t));
    real clouds = rise(0.02f, -0.03f, below) * (0.3f + 0.6f * rise(-0.35f, 0.0f, below));
    real track = 7.0f * (s.p.x + 0.55f * s.p.y);
    real rain = lines(track, 0.2f) * saw(1.1f * s.p.y - 0.9f * s.t + dice(floor(track + 0.5f), 5.0f));
    mask under = below > 0.02f;
    return drifting(select(under, rain, clouds), select(under, real2(-0.45f, 0.818f), real2(0.036f, 0.0f)));
}

// Drops on still water, seen from low down.
KERNEL Lens puddle(Spot s) {
    real ink = 0.0f;
    real2 drift = real2(0.04f, 0.0f);
    for (int layer = 0; layer < 2; ++layer) {
        real2 place = s.p * real2(0.7f, 1.4f) + 0.5f * float(layer);
        real2 plot = floor(place);
        real2 q = place - plot - 0.5f;
        real age = fract(0.15f * s.t + dice(plot.x, plot.y + 9.0f * float(layer)));
        real behind = 0.5f * age - length(q);
        real rings = lines(6.5f * behind - 0.3f, 0.28f) * step(0.0f, behind) * rise(0.4f, 0.0f, behind);
        rings *= rise(1.0f, 0.6f, age);
        drift = select(rings > ink, q * real2(0.107f, 0.054f) / (length(q) + 0.01f), drift);
        ink = max(ink, rings);
    }
    return drifting(ink, drift);
}

// Jets that all rise to one height. A place lies on one that is rising and on one that is falling.
KERNEL Lens fountain(Spot s) {
    real under_top = s.p.y * (0.55f / s.reach.y) + 0.45f;
    real root = sqrt(max(under_top, 0.0f));
    real ink = 0.0f;
    real2 drift = real2(0.0f, 0.1f);
    for (int way = -1; way < 2; way += 2) {
        real flight = max(0.5f + 0.5f * float(way) * root, 0.001f);
        real jet = s.p.x / (flight * (0.42f * s.reach.x));
        real water = band(zigzag(jet) * flight, 0.17f) * step(abs(jet), 3.5f) * step(0.0f, under_top);
        water *= 0.6f + 0.4f * wave(4.0f * flight - 0.8f * s.t);
        drift = select(water > ink, real2(0.2f * s.p.x / flight, root * (1.45f * float(way) * s.reach.y)), drift);
        ink = max(ink, water);
    }
    return drifting(ink, drift);
}

// Hanging rays with a bright hem, as in an aurora.
KERNEL Lens curtain(Spot s) {
    real hem = 0.2f * sine(0.42f * s.p.x + 0.03f * s.t) + 0.08f * sine(1.1f * s.p.x - 0.05f * s.t);
    real down = 0.85f * (s.p.y + hem + 0.15f * s.p.x) + 0.3f;
    real rays = cloud(15.0f * s.p.x + 7.0f * floor(down), 0.4f * s.t);
    return drifting(saw(down) * (0.35f + 0.75f * rays), real2(0.0f, 0.14f * (1.1f - fract(down))));
}
