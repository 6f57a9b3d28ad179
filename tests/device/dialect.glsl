// Kernels that hand back the dialect's functions. `at` holds the arguments.
#include "kernel/noise.glsl"

SHADE real4 rounding(real2 at) { return real4(floor(at.x), fract(at.x), mod(at.x, at.y), sign(at.x)); }
SHADE real4 choosing(real2 at) { return real4(min(at.x, at.y), max(at.x, at.y), abs(at.x), step(at.y, at.x)); }

SHADE real4 blending(real2 at) {
    return real4(clamp(at.x, -1.0f, at.y), mix(2.0f, at.y, at.x), smoothstep(-1.0f, at.y, at.x),
                 smoothstep(-1.0f, 2.0f, at.x));
}

SHADE real3 roots_and_log(real2 at) { return real3(sqrt(at.x), inversesqrt(at.x), log(at.x)); }
SHADE real exponential(real2 at) { return exp(at.x); }
SHADE real power(real2 at) { return pow(at.x, at.y); }
SHADE real2 sine_and_cosine(real2 at) { return real2(sin(at.x), cos(at.x)); }
SHADE real bearing(real2 at) { return atan(at.y, at.x); }

KERNEL real flag(mask holds, float worth) { return select(holds, real(worth), real(0.0f)); }

// A bit for each outcome.
SHADE real2 comparing(real2 at) {
    real order = flag(at.x < at.y, 1.0f) + flag(at.x <= at.y, 2.0f) + flag(at.x > at.y, 4.0f) +
                 flag(at.x >= at.y, 8.0f) + flag(at.x == at.y, 16.0f) + flag(at.x != at.y, 32.0f);
    mask right = at.x > 0.0f;
    mask below = at.y > 0.0f;
    return real2(order, flag(right && below, 1.0f) + flag(right || below, 2.0f) + flag(!right, 4.0f));
}

SHADE real4 whole_numbers(real2 at) {
    bits a = to_bits(at.x);
    bits b = to_bits(at.y);
    return real4(to_real(a * b - a + 3u), to_real((a & b) | ((a ^ b) << 4u)), to_real(a >> 24u),
                 to_real(select(a == b, a, b + select(a != 0u, bits(1u), bits(2u)))));
}

SHADE real4 measuring(real2 at) {
    real3 three = real3(at, 2.0f);
    return real4(length(at), dot(three, xyz(real4(3.0f, at.x, at.y, 0.0f))), normalize(three).z, length(real4(at, at)));
}

SHADE real4 vector_sums(real2 at, float4 shift) {
    real4 v = 2.0f * real4(at, -at) - shift;
    v *= real4(1.0f, 2.0f, 3.0f, 4.0f);
    v += at.y;
    v.w /= 2.0f;
    return select(at.x > 0.0f, clamp(v / 4.0f, -3.0f, 3.0f), mix(abs(v), floor(v), 0.25f));
}

// A float32 cannot hold 32 bits, so hashes come back in halves.
KERNEL real2 halves(bits word) { return real2(to_real(word & 65535u), to_real(word >> 16u)); }
SHADE real4 hashes(Cell cell, uint key) {
    return real4(halves(hashed(cell.number + key)), halves(hashed(cell.index, key)));
}

struct Draws {
    real one;
    real2 two;
    real4 four;
};

SHADE Draws draw_random(Cell cell, uint key) {
    bits random = hashed(cell.number + key);
    Draws draws;
    draws.one = random1(random);
    draws.two = random2(random);
    draws.four = random4(random);
    return draws;
}

// The value, and then its gradient.
SHADE real3 simplex_at(real2 at, uint key) {
    Noise noise = simplex(at, key);
    return real3(noise.value, noise.gradient.x, noise.gradient.y);
}

SHADE real fractal_at(real2 at, int octaves, uint key) { return fractal_noise(at, octaves, key); }

// A colour that depends on every series, so that a difference in the last bit of any shows.
SHADE real4 marbled(Cell cell, Table table, uint key) {
    Noise noise = simplex(cell.uv * 9.0f, key);
    real angle = atan(noise.gradient.y, noise.gradient.x);
    real2 aside = cell.uv + 0.1f * real2(cos(angle), sin(angle));
    real glow = pow(abs(noise.value) + 0.01f, 0.7f) * exp(-length(noise.gradient));
    return real4(xyz(lookup(table, aside)), 1.0f) * min(glow, 1.0f);
}
