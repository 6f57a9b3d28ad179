// What the kernels of an effect need to drive a Fluid.
#include "kernel/noise.glsl"

// The rightward (u) and downward (v) velocities of the three slices.
struct Velocity {
    real3 u;
    real3 v;
};

KERNEL Velocity velocity_of(real3 u, real3 v) {
    Velocity made;
    made.u = u;
    made.v = v;
    return made;
}

KERNEL Velocity velocity_of(real2 first, real2 second, real2 third) {
    return velocity_of(real3(first.x, second.x, third.x), real3(first.y, second.y, third.y));
}

KERNEL real gaussian(real2 offset, float sigma) {
    return max(1.002f * exp(dot(offset, offset) * (-0.5f / (sigma * sigma))) - 0.002f, 0.0f);
}

// Curl noise: a flow along the contours of some noise, which has no divergence. Its speed is about 1.
KERNEL real2 swirl_of(Noise noise) { return real2(noise.gradient.y, -noise.gradient.x) * 0.47f; }

// Noise like simplex(), which moves steadily upward even in a loop. `risen` is from risen() in fluid.hpp.
KERNEL Noise rising_noise(real2 place, float2 risen, uint key) {
    real2 at = place * 1.25f + real2(0.0f, risen.x);
    at.y -= risen.y * floor(at.y * (1.0f / risen.y));
    real2 sheared = real2(at.x + 0.5f * at.y, at.y);
    real2 cell = floor(sheared);
    real2 first = real2(2.0f * cell.x - cell.y, cell.y);
    mask upper = sheared.x - cell.x > sheared.y - cell.y;
    // The lattice wraps vertically, so the row below the last is the first.
    real2 wrap = real2(0.0f, select(cell.y > risen.y - 1.5f, real(risen.y), real(0.0f)));
    real3 sum = simplex_corner(at, first, key) + simplex_corner(at - wrap, first + 1.0f - wrap, key) +
                simplex_corner(select(upper, at, at - wrap),
                               first + select(upper, real2(2.0f, 0.0f), real2(-1.0f, 1.0f) - wrap), key);

    Noise noise;
    noise.value = 18.0f * sum.z;
    noise.gradient = (18.0f * 1.25f) * xy(sum);
    return noise;
}
