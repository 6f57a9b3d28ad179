// Random numbers and noise. Hashes are integer, so both devices agree.

// The same rounds as scramble() in core/random.hpp.
KERNEL bits hashed(bits key) {
    bits x = (key ^ (key >> 16u)) * 0x85EBCA6Bu;
    x = (x ^ (x >> 13u)) * 0xC2B2AE35u;
    return x ^ (x >> 16u);
}

// For a cell of a grid, by its whole-numbered index.
KERNEL bits hashed(real2 index, uint key) { return hashed(to_bits(index.x) + to_bits(index.y) * 0x9E3779B1u + key); }

// Each of these runs from 0 up to but not including 1: one of 24 bits, two of 16, or four of 8.
KERNEL real random1(bits random) { return to_real(random >> 8u) * (1.0f / 16777216.0f); }

KERNEL real2 random2(bits random) {
    return real2(to_real(random & 65535u), to_real(random >> 16u)) * (1.0f / 65536.0f);
}

KERNEL real4 random4(bits random) {
    real4 bytes = real4(to_real(random & 255u), to_real((random >> 8u) & 255u), to_real((random >> 16u) & 255u),
                        to_real(random >> 24u));
    return (bytes + 0.5f) * (1.0f / 256.0f);
}

struct Noise {
    real value;  // within -1 to 1
    real2 gradient;
};

// One corner's share: (0.8 - d^2)^4 times a random slope. `lattice` is the corner in half-cells across and rows down.
KERNEL real3 simplex_corner(real2 at, real2 lattice, uint key) {
    real2 offset = at - real2(0.5f * lattice.x, lattice.y);
    bits corner = (to_bits(lattice.x) & 511u) | ((to_bits(lattice.y) & 255u) << 9u);
    real2 slope = random2(hashed(corner + key)) - 0.5f;
    real near = max(0.8f - dot(offset, offset), 0.0f);
    real cubed = near * near * near;
    real rise = dot(slope, offset);
    return real3((slope * near - offset * (8.0f * rise)) * cubed, cubed * near * rise);
}

// Simplex noise, with features about one unit across. Each row of the lattice is shifted by half a cell instead of
// being skewed, so it repeats every 204.8 units in x and y (noise_period in effects/toolkit/timing.hpp) and can scroll
// for ever.
KERNEL Noise simplex(real2 place, uint key) {
    real2 at = place * 1.25f;
    real2 sheared = real2(at.x + 0.5f * at.y, at.y);
    real2 cell = floor(sheared);
    real2 first = real2(2.0f * cell.x - cell.y, cell.y);
    mask upper = sheared.x - cell.x > sheared.y - cell.y;
    real2 second = first + select(upper, real2(2.0f, 0.0f), real2(-1.0f, 1.0f));
    real3 sum =
        simplex_corner(at, first, key) + simplex_corner(at, second, key) + simplex_corner(at, first + 1.0f, key);

    Noise noise;
    noise.value = 18.0f * sum.z;
    noise.gradient = (18.0f * 1.25f) * xy(sum);
    return noise;
}

// Octaves of it, each twice as fine and half as strong, within -1 to 1.
KERNEL real fractal_noise(real2 place, int octaves, uint key) {
    real sum = 0.0f;
    float scale = 1.0f;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += simplex(place * scale, key + uint(octave) * 0x632BE5ABu).value * (0.5f / scale);
        scale *= 2.0f;
    }
    return sum;
}
