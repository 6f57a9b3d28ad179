// Dunes under a low sun on the left.
#include "kernel/noise.glsl"

struct Desert {
    float3 colour;
    float horizon;
    float middle;
    float daylight;
    float pixel;
    uint key;
};

KERNEL real2 on_ground(real2 place, Desert desert) {
    return real2((place.x - desert.middle), 1.3f) / (max(place.y - desert.horizon, 0.0f) + 0.035f);
}

// The desert's low-frequency noise: the phase of the ripples (x), their depth (y), the light on the dunes (z), and the
// sun's rays in the haze (w).
SHADE real4 dunes(Cell cell, Desert desert) {
    real2 ground = on_ground(cell.place, desert);
    real wander = 1.5f * simplex(ground * real2(0.5f, 0.8f), desert.key).value +
                  0.36f * simplex(ground * 2.6f, desert.key + 1u).value;
    real2 from_sun = cell.place - real2(-0.5f, desert.horizon - 0.5f);
    real rays = fractal_noise(real2(3.0f * from_sun.y / from_sun.x, 0.5f * from_sun.x), 3, desert.key);
    return real4(wander, smoothstep(-0.7f, 0.5f, simplex(ground * 0.45f, desert.key + 2u).value),
                 simplex(ground * real2(0.2f, 0.33f), desert.key + 3u).gradient.x, rays);
}

SHADE real4 show_desert(Cell cell, CUBIC real4 lie, Desert desert) {
    real3 colour = real3(desert.colour);
    real below = cell.place.y - desert.horizon;
    real2 ground = on_ground(cell.place, desert);
    real angle = 6.2832f * (ground.x * 11.0f + ground.y * 8.0f + lie.x);
    // Ripples fade where they would be finer than the pixels.
    real sharp = smoothstep(7.0f, 30.0f, (below + 0.035f) * (below + 0.035f) / desert.pixel);
    real ripple = (sin(angle) + 0.42f * sin(2.0f * angle + 0.9f)) * sharp * (0.1f + 0.9f * lie.y);
    real grain = random1(hashed(cell.number + desert.key)) - 0.5f;
    real2 aside = (cell.uv - real2(0.42f, desert.horizon + 0.27f)) * real2(0.85f, 1.5f);
    real sunlit = mix(0.22f + 0.82f * exp(-3.6f * dot(aside, aside) - 9.0f * min(aside.y, 0.0f) * min(aside.y, 0.0f)),
                      0.97f, desert.daylight);
    real shade = 1.0f + (0.13f * ripple + 0.045f * lie.z + 0.09f * grain * sharp) * (1.0f - 0.6f * desert.daylight);
    real3 sand = colour * (sunlit * shade) * (real3(1.0f) + real3(0.0f, 0.1f, 0.16f) * (sunlit * shade - 0.9f));

    real2 from_sun = (cell.uv - real2(-0.1f, desert.horizon - 0.16f)) * real2(1.0f, 1.35f);
    real glow = exp(-2.7f * length(from_sun)) * (1.05f + 0.35f * lie.w) + 0.2f * smoothstep(-0.3f, 0.02f, below);
    real3 night = real3(0.06f, 0.1f, 0.17f) * (colour.x + colour.y + colour.z) * 0.45f;
    real3 sky = mix(mix(night, colour, min(glow, 1.1f)), colour * (0.93f + 0.12f * glow), desert.daylight);
    // Two ridges stand in the haze.
    real far = below + 0.03f + 0.022f * sin(4.1f * cell.place.x + 1.0f) + 0.012f * sin(9.3f * cell.place.x);
    real near = below + 0.004f + 0.016f * sin(5.3f * cell.place.x + 3.6f) + 0.007f * sin(11.0f * cell.place.x);
    sky = sky * (1.0f - (1.0f - 0.6f * desert.daylight) * smoothstep(-0.002f, 0.002f, far) *
                            (0.1f - 0.07f * cos(4.1f * cell.place.x + 1.0f)));
    return real4(mix(sky, sand, smoothstep(-0.002f, 0.003f, near) * (0.3f + 0.7f * smoothstep(0.0f, 0.2f, near))),
                 1.0f);
}
