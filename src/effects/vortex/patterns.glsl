// Evaluates one pattern at each cell, to give the flow and the figure there.
#include "effects/vortex/camera.glsl"
#include "effects/vortex/patterns/attractors.glsl"
#include "effects/vortex/patterns/mandalas.glsl"
#include "effects/vortex/patterns/moires.glsl"
#include "effects/vortex/patterns/rains.glsl"
#include "effects/vortex/patterns/spirals.glsl"
#include "effects/vortex/patterns/vortices.glsl"
#include "effects/vortex/patterns/waves.glsl"

// In the order of pattern_names in patterns.hpp.
KERNEL Lens ask(int pattern, Spot s) {
    Spot loose = frayed(s);
    if (pattern == 0) return whirlpool(s);
    if (pattern == 1) return hurricane(s);
    if (pattern == 2) return black_hole(s);
    if (pattern == 3) return tornado(loose);
    if (pattern == 4) return street(s);
    if (pattern == 5) return tunnel(s);
    if (pattern == 6) return galaxy(s);
    if (pattern == 7) return coil(s);
    if (pattern == 8) return sunflower(s);
    if (pattern == 9) return nautilus(loose);
    if (pattern == 10) return maze(loose);
    if (pattern == 11) return twin(s);
    if (pattern == 12) return lotus(loose);
    if (pattern == 13) return star(loose);
    if (pattern == 14) return snowflake(loose);
    if (pattern == 15) return rosette(loose);
    if (pattern == 16) return dial(s);
    if (pattern == 17) return columns(s);
    if (pattern == 18) return waterfall(s);
    if (pattern == 19) return storm(s);
    if (pattern == 20) return puddle(s);
    if (pattern == 21) return fountain(s);
    if (pattern == 22) return curtain(s);
    if (pattern == 23) return fringes(s);
    if (pattern == 24) return rings(s);
    if (pattern == 25) return halftone(s);
    if (pattern == 26) return weave(loose);
    if (pattern == 27) return plate(s);
    if (pattern == 28) return lobes(s);
    if (pattern == 29) return dipole(s);
    if (pattern == 30) return lava(s);
    if (pattern == 31) return julia(s);
    if (pattern == 32) return current(loose);
    if (pattern == 33) return ridges(s);
    if (pattern == 34) return helix(loose);
    return watcher(s);
}

struct Polar {
    real4 seen;  // the place that a pattern is asked about: x, y, radius and angle
    real4 home;  // the cell's own direction, -1 in a mirrored wedge or else 1, and the logarithm of the radius
};

// Works out the place at which each cell samples the patterns. The kaleidoscope is applied here: with `wedges`, every
// cell sees half of one wedge, or its mirror image. That wedge lies along the frame's longer side, where most of a
// figure is, and the picture is always symmetric from left to right.
SHADE Polar polar_tables(Cell cell, float2 span, float2 centre, float wedges, Camera camera) {
    real2 p = place_on_plane((cell.uv - centre) * span, camera);
    real r = max(length(p), 0.001f);
    real a = turns_of(p);
    real2 seen = p;
    real hand = 1.0f;
    if (wedges > 0.0f) {
        real wedge = wedges * (a + 0.25f);
        hand = select(fract(wedge) < 0.5f, real(1.0f), real(-1.0f));
        a = zigzag(wedge) * (0.5f / wedges) - (span.x > span.y ? 0.04f : 0.29f);
        seen = real2(sine(a + 0.25f), sine(a)) * r;
    }
    Polar polar;
    polar.seen = real4(seen, real2(r, a));
    polar.home = real4(p / r, real2(hand, log_of(r)));
    return polar;
}

// The flow in radii a second, the stream function and the ink, all times `share`, so that two patterns can be summed.
SHADE real4 look_through(real4 seen, real4 home, int pattern, float seconds, float2 sway, float2 reach, float column,
                         float share) {
    Spot s;
    s.p = xy(seen);
    s.r = seen.z;
    s.a = seen.w;
    s.log_r = home.w;
    s.t = seconds;
    s.sway = sway;
    s.reach = reach;
    s.column = column;
    Lens answer = ask(pattern, s);

    real outward = dot(answer.drift, s.p) / s.r + answer.swell * s.r;
    real around = dot(answer.drift, across(s.p)) / s.r + 6.2831853f * answer.spin * s.r;
    real2 flow = xy(home) * outward + across(xy(home)) * (around * home.z);
    return real4(flow, real2(answer.stream, clamp(answer.ink, 0.0f, 1.0f))) * share;
}
