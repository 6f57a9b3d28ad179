// GLSL's built-in functions on lanes. They use only operations that IEEE 754 defines exactly, so every
// instruction set gives the same bits. The series are good to about 1e-6.
#if defined(WM_KERNEL_FUNCTIONS) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_FUNCTIONS
#undef WM_KERNEL_FUNCTIONS
#else
#define WM_KERNEL_FUNCTIONS
#endif

#include "kernel/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

KERNEL real min(real a, real b) { return hn::Min(a.lanes, b.lanes); }
KERNEL real max(real a, real b) { return hn::Max(a.lanes, b.lanes); }
KERNEL real abs(real x) { return hn::Abs(x.lanes); }
KERNEL real floor(real x) { return hn::Floor(x.lanes); }
KERNEL real sqrt(real x) { return hn::Sqrt(x.lanes); }
KERNEL real inversesqrt(real x) { return 1.0F / sqrt(x); }
KERNEL real fract(real x) { return x - floor(x); }
KERNEL real mod(real x, real period) { return x - period * floor(x / period); }
KERNEL real clamp(real x, real low, real high) { return min(max(x, low), high); }
KERNEL real mix(real a, real b, real amount) { return a + (b - a) * amount; }
KERNEL real step(real edge, real x) { return select(x < edge, real(0.0F), real(1.0F)); }
KERNEL real sign(real x) { return step(0.0F, x) - step(x, 0.0F); }

KERNEL real eased(real t) { return t * t * (3.0F - 2.0F * t); }
KERNEL real smoothstep(real low, real high, real x) { return eased(clamp((x - low) / (high - low), 0.0F, 1.0F)); }
// Edges that are the same in all cells need no division for each.
KERNEL real smoothstep(float low, float high, real x) {
    return eased(clamp((x - low) * (1.0F / (high - low)), 0.0F, 1.0F));
}

// Sums of values that are the same in all cells stay that way.
KERNEL float min(float a, float b) { return b < a ? b : a; }
KERNEL float max(float a, float b) { return a < b ? b : a; }

// 2^n e^r, with r within ln(2) / 2 of zero. It stops at 1e-30, well clear of the slow denormals.
KERNEL real exp(real x) {
    const real limited = clamp(x, -69.0F, 87.0F);
    const real n = floor(limited * 1.44269504F + 0.5F);
    const real r = limited - n * 0.693359375F + n * 2.12194440e-4F;
    const real tail = 1.0F / 6.0F + r * (1.0F / 24.0F + r * (1.0F / 120.0F + r * (1.0F / 720.0F)));
    // Adding 2^23 leaves a whole number in the low bits.
    const real power = from_encoding(encoding_of(n + (8388608.0F + 127.0F)) << 23U);
    return (1.0F + r * (1.0F + r * (0.5F + r * tail))) * power;
}

// n ln(2) + 2 artanh((m - 1) / (m + 1)), with m between the roots of 1/2 and 2.
KERNEL real log(real x) {
    constexpr uint root_half = 0x3F3504F3U;
    const bits shifted = encoding_of(x) + (0x3F800000U - root_half);
    const real m = from_encoding((shifted & 0x007FFFFFU) + root_half);
    const real s = (m - 1.0F) / (m + 1.0F);
    const real s2 = s * s;
    return (to_real(shifted >> 23U) - 127.0F) * 0.69314718F +
           s * (2.0F + s2 * (2.0F / 3.0F + s2 * (2.0F / 5.0F + s2 * (2.0F / 7.0F))));
}

KERNEL real pow(real x, real power) { return exp(power * log(x)); }

// Taylor's series, after folding the angle into the quarter turns on either side of zero.
KERNEL real sin_of_turns(real turns) {
    const real near = turns - floor(turns + 0.5F);
    const real x = 6.28318531F * max(min(near, 0.5F - near), -0.5F - near);
    const real x2 = x * x;
    const real tail = -1.0F / 5040.0F + x2 * (1.0F / 362880.0F - x2 * (1.0F / 39916800.0F));
    return x * (1.0F + x2 * (-1.0F / 6.0F + x2 * (1.0F / 120.0F + x2 * tail)));
}

KERNEL real sin(real angle) { return sin_of_turns(angle * 0.159154943F); }
KERNEL real cos(real angle) { return sin_of_turns(angle * 0.159154943F + 0.25F); }

// Gregory's series, after folding the angle to within a sixteenth of a turn.
KERNEL real atan(real y, real x) {
    const real small = min(abs(x), abs(y));
    const real large = max(max(abs(x), abs(y)), 1e-30F);
    const mask steep = small > 0.41421356F * large;
    const real t = select(steep, small - large, small) / select(steep, small + large, large);
    const real t2 = t * t;
    const real tail = -1.0F / 7.0F + t2 * (1.0F / 9.0F - t2 * (1.0F / 11.0F));
    real angle = t * (1.0F + t2 * (-1.0F / 3.0F + t2 * (1.0F / 5.0F + t2 * tail)));
    angle = select(steep, angle + 0.78539816F, angle);
    angle = select(abs(y) > abs(x), 1.57079633F - angle, angle);
    angle = select(x < 0.0F, 3.14159265F - angle, angle);
    return select(y < 0.0F, -angle, angle);
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
