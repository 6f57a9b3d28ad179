// The types and helpers that every pattern uses. Lengths are in radii: 1 is usually half the frame's shorter side, and
// y points down. Angles and phases are in turns. The helpers with no KERNEL mark are not forced inline, which keeps the
// build short.
#include "kernel/noise.glsl"

// The place and time at which a pattern is evaluated. `p` is the offset from the centre, and `r` and `a` are its polar
// coordinates. `t` is in seconds and wraps at 200, so every rate must be a multiple of 0.005 turns a second, or of 0.1
// for cloud(). Use `t` only in phases, since a flow that grew with it would gather speed for ever.
struct Spot {
    real2 p;
    real r;
    real a;
    real log_r;
    float t;
    float2 sway;   // an offset that wanders between -1 and 1 on each axis
    float2 reach;  // half the frame's width and height
    float column;  // a cell's width
};

// What a pattern returns: a flow, which is the sum of four parts, and the `ink` of a figure. The flow should preserve
// the figure or carry it along.
struct Lens {
    real spin;    // turns a second about the centre
    real swell;   // outward speed, as a share of the distance from the centre each second
    real2 drift;  // radii a second
    real stream;  // a stream function: glyphs run along its contours, as fast as it is steep
    real ink;     // the figure's brightness, from 0 to 1
};

KERNEL Lens lens(real ink, real spin, real swell, real2 drift, real stream) {
    Lens made;
    made.spin = spin;
    made.swell = swell;
    made.drift = drift;
    made.stream = stream;
    made.ink = ink;
    return made;
}

KERNEL Lens turning(real ink, real spin, real swell) { return lens(ink, spin, swell, real2(0.0f, 0.0f), 0.0f); }
KERNEL Lens drifting(real ink, real2 drift) { return lens(ink, 0.0f, 0.0f, drift, 0.0f); }
KERNEL Lens streaming(real ink, real stream) { return lens(ink, 0.0f, 0.0f, real2(0.0f, 0.0f), stream); }

KERNEL real2 across(real2 v) { return real2(-v.y, v.x); }
KERNEL real squared(real x) { return x * x; }
// A triangle wave: 0 at whole numbers and 1 half way between.
KERNEL real zigzag(real x) { return 2.0f * abs(x - floor(x + 0.5f)); }
// 1 for even numbers and -1 for odd.
KERNEL real parity(real whole) { return 1.0f - 4.0f * fract(0.5f * whole); }
// A parabolic bump that is 1 at zero, and 0 from `width` away on either side.
KERNEL real band(real x, float width) { return max(1.0f - x * x * (1.0f / (width * width)), 0.0f); }

real sine(real turns) { return sin(6.2831853f * turns); }
real turns_of(real2 v) { return atan(v.y, v.x) * 0.15915494f; }
real log_of(real x) { return log(max(x, 0.001f)); }
real rise(float from, float to, real x) { return smoothstep(from, to, x); }
// 1 at whole numbers and 0 half way between.
real wave(real x) { return rise(1.0f, 0.0f, zigzag(x)); }
// A line at each whole number.
real lines(real x, float width) { return band(0.5f * zigzag(x), width); }
// A sawtooth that brightens through each turn, and then drops.
real saw(real x) { return rise(0.1f, 1.0f, fract(x)) * min(1.08f, 16.0f - 16.0f * fract(x)); }

real dice(real x, real y) { return random1(hashed(real2(x, y), 7u)); }

// Smooth noise from 0 to 1 that repeats every 20 in x and y.
real cloud(real x, real y) {
    real2 corner = floor(real2(x, y));
    real sum = 0.0f;
    for (int index = 0; index < 4; ++index) {
        real2 at = corner + real2(float(index & 1), float(index >> 1));
        sum += dice(mod(at.x, 20.0f), mod(at.y, 20.0f)) * rise(1.0f, 0.0f, abs(x - at.x)) *
               rise(1.0f, 0.0f, abs(y - at.y));
    }
    return sum;
}

// The spot as seen through moving water, which bends a rigid figure and tears its edges.
Spot frayed(Spot s) {
    real bend = cloud(1.7f * s.p.x - 0.2f * s.t, 1.7f * s.p.y) - 0.5f;
    real tear = cloud(5.0f * s.log_r + 12.0f * s.r - 0.6f * s.t, 20.0f * s.a + 4.0f * bend) - 0.5f;
    s.p += across(s.p) * ((0.3f * bend + 0.14f * tear) / (s.r + 0.4f)) + s.p * (0.22f * bend / (s.r + 0.4f));
    s.r = length(s.p) + 0.001f;
    s.a = turns_of(s.p);
    s.log_r = log_of(s.r);
    return s;
}
