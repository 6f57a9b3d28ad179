// The view from the window: a street at dusk, far out of focus.
#include "kernel/noise.glsl"

// Light adds up in this space, which is near enough to linear.
KERNEL real3 as_light(real3 colour) { return colour * colour; }

// Each column of `lamps` is one lamp: x, y, radius and softness, and below that its light.
SHADE real4 street(Cell cell, Table lamps, int count, float2 canvas, float3 ground, float3 sky, float3 glow, uint key) {
    real2 place = cell.uv * canvas;
    real roofs = 0.36f + 0.3f * fractal_noise(place * real2(2.6f, 0.7f), 2, key);
    real clouds = fractal_noise(place * 2.2f, 2, key + 1u);
    real3 heaven = as_light(real3(sky)) * (0.75f + 0.9f * place.y + 0.5f * clouds);
    real3 earth = as_light(real3(ground)) * (0.9f + 1.2f * clouds) +
                  as_light(real3(sky)) * (0.2f * smoothstep(1.0f, 0.2f, place.y));
    real3 light = mix(heaven, earth, smoothstep(-0.26f, 0.2f, place.y - roofs));
    real from_street = place.y - 0.66f;
    light += as_light(real3(glow)) * (exp(-30.0f * from_street * from_street) * max(0.02f - 0.05f * clouds, 0.0f));

    for (int lamp = 0; lamp < count; ++lamp) {
        float4 disc = entry(lamps, lamp, 0);
        real2 offset = (place - xy(disc)) * (1.0f / disc.z);
        real squared = dot(offset, offset);
        // A lens draws a point that is out of focus as a disc with a slightly brighter rim.
        real blur = clamp((1.0f - squared) * (1.0f / disc.w), 0.0f, 1.0f) * (0.85f + 0.2f * squared);
        real haze = 1.0f / (1.0f + 0.3f * squared);
        light += real3(xyz(entry(lamps, lamp, 1))) * (blur + 0.09f * haze * haze);
    }
    return real4(sqrt(1.0f - exp(light * -1.25f)), 1.0f);
}

SHADE real4 enlarge(CUBIC real4 small) { return small; }

// The mean of 16 places in each cell, over `behind` where the picture is not opaque.
SHADE real4 shrink(Cell cell, Table picture, Table behind, float2 cell_size) {
    real4 sum = real4(0.0f);
    for (int down = 0; down < 4; ++down) {
        for (int across = 0; across < 4; ++across) {
            sum += lookup(picture, cell.uv + (real2(float(across), float(down)) - 1.5f) * cell_size * 0.25f);
        }
    }
    return sum * 0.0625f + lookup(behind, cell.uv) * (1.0f - sum.w * 0.0625f);
}
