// The view from the window: a street at dusk, far out of focus.
#include "kernel/noise.glsl"

// Light adds up in this space, which is near enough to linear.
KERNEL real3 as_light(real3 colour) { return colour * colour; }

// Each row of `lamps` is one lamp: x, y, radius and softness, and then its colour and its power.
SHADE real4 street(Cell cell, Table lamps, int count, float3 ground, float3 sky, uint key) {
    real2 place = cell.place;
    // Blocks of two sizes, whose edges the lens has softened.
    real roofs = 0.3f + 0.2f * clamp(3.0f * simplex(real2(place.x * 1.9f, 0.5f), key).value, -1.0f, 1.0f) +
                 0.09f * simplex(real2(place.x * 5.0f, place.y), key + 2u).value;
    real clouds = fractal_noise(place * 2.2f, 2, key + 1u);
    real3 heaven = as_light(real3(sky)) * (0.9f + 0.8f * place.y + 0.5f * clouds);
    real3 earth = as_light(real3(ground)) * (0.4f + 0.7f * clouds) +
                  as_light(real3(sky)) * (0.2f + 0.15f * smoothstep(0.95f, 0.1f, place.y));
    real3 light = mix(heaven, earth, smoothstep(-0.2f, 0.16f, place.y - roofs));

    for (int lamp = 0; lamp < count; ++lamp) {
        float4 disc = entry(lamps, 0, lamp);
        real2 offset = (place - xy(disc)) * (1.0f / disc.z);
        real squared = dot(offset, offset);
        if (anywhere(squared < 200.0f)) {
            // A lens draws a point that is out of focus as a disc with a slightly brighter rim.
            real blur = clamp((1.0f - squared) * (1.0f / disc.w), 0.0f, 1.0f) * (0.85f + 0.2f * squared);
            real haze = 1.0f / (1.0f + 0.3f * squared);
            float4 own = entry(lamps, 1, lamp);
            light += as_light(real3(xyz(own))) * (own.w * (blur + 0.015f * max(haze * haze - 3e-4f, 0.0f)));
        }
    }
    return real4(sqrt(1.0f - exp(light * -1.25f)), 1.0f);
}

// The mean of 16 places in each cell, over `behind` where the picture is not opaque.
SHADE real4 shrink(Cell cell, Table picture, real4 behind, float2 cell_size) {
    real4 sum = real4(0.0f);
    for (int down = 0; down < 4; ++down) {
        for (int across = 0; across < 4; ++across) {
            sum += lookup(picture, cell.uv + (real2(float(across), float(down)) - 1.5f) * cell_size * 0.25f);
        }
    }
    return sum * 0.0625f + behind * (1.0f - sum.w * 0.0625f);
}
