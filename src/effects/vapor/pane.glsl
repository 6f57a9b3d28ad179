// The three states of the pane, which are baked: dry frost, misted frost, and clear glass.
#include "kernel/voronoi.glsl"

KERNEL real brightness(real3 colour) { return dot(colour, real3(0.25f, 0.62f, 0.13f)); }

SHADE real3 light_of(real3 colour) { return colour * colour; }

// Frost scatters the room's light back, and lets the view's through blurred. Both add up as light.
KERNEL real3 frosted(real3 light, float3 frost, real density) {
    real3 own = real3(frost) * frost * (density * density);
    return sqrt(own + light * (1.0f - own) * (2.6f - 1.6f * brightness(light)) * (1.0f - 0.6f * density));
}

// One droplet to a Voronoi cell, dark above and bright below. `pixel` is in cells. The result is about -1 to 1.
KERNEL real droplets(real2 place, real fullness, float pixel, uint key) {
    Site site = nearest_site(place, key);
    real radius = fullness * (0.2f + 0.3f * site.chance.x * site.chance.x);
    real cover = clamp((radius - length(site.offset)) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f);
    real lit = clamp((site.offset.y + 0.3f * site.offset.x) / max(radius, pixel), -1.0f, 1.0f);
    return cover * (1.1f * lit - 0.3f) * min(1.3f * radius / pixel, 1.0f);
}

// On a small grid: how thick the frost lies, about 1. It is patchy, streaked by old runs, and thinner low down.
SHADE real frost_depth(Cell cell, float2 canvas, uint key) {
    real2 place = cell.uv * canvas;
    real patches = fractal_noise(place * 2.3f, 4, key);
    real sway = 0.004f * simplex(place * 9.0f, key + 1u).value;
    real runs = smoothstep(0.25f, 0.8f, simplex(real2((place.x + sway) * 42.0f, place.y * 1.5f), key + 2u).value);
    real2 offset = cell.uv - real2(0.42f, 0.25f);
    return 1.1f + 0.1f * patches - 0.06f * runs * smoothstep(0.1f, -0.3f, patches) - 0.36f * dot(offset, offset);
}

struct Frosts {
    real4 dry;
    real4 misted;  // with the cover of the letters as its fourth channel
};

// `far` and `near` are the view's light, blurred widely and less so. `grain` is the droplets to a canvas unit.
SHADE Frosts bake_frost(Cell cell, CUBIC real3 far, CUBIC real3 near, CUBIC real thickness, real depth, float2 canvas,
                        float pixel, float3 frost, float density, float grain, float ragged, uint key) {
    real2 place = cell.uv * canvas;
    real2 chance = random2(hashed(cell.number + key));
    real fine = droplets(place * (1.9f * grain), 1.1f, 1.9f * grain * pixel, key);
    real coarse = droplets(place * grain, 2.0f * thickness - 0.95f, grain * pixel, key + 1u);
    real sensor = 0.014f * (chance.x - chance.y);

    Frosts baked;
    real3 dry = frosted(mix(far, near, 0.3f), frost, density * thickness);
    baked.dry = real4(dry * (1.0f + 0.075f * fine + 0.02f * coarse + sensor), 1.0f);
    real3 misted = frosted(mix(far, near, 0.6f), frost, 0.93f * density * thickness);
    real edge = depth + ragged * (0.5f + simplex(place * (0.3f / ragged), key + 2u).value);
    baked.misted = real4(misted * (1.0f + 0.07f * fine + 0.17f * coarse + sensor),
                         clamp(edge / max(pixel, ragged) + 0.5f, 0.0f, 1.0f));
    return baked;
}

// How much ink a letter needs to stand out from the frost: little, unless the view is as bright as the frost.
KERNEL real needed_tint(real3 light, float3 frost, float density, float3 ink) {
    real view = brightness(sqrt(light));
    real ground = brightness(frosted(light, frost, density));
    real toward = brightness(real3(ink)) - ground;
    real lacking = 0.5f - (view - ground) * sign(toward);
    return clamp(lacking / max(abs(brightness(real3(ink)) - view), 0.05f), 0.12f, 0.85f);
}

// The view leaning toward the ink; and as a fourth channel the order in which places thaw, 0 to 1, from two octaves of
// noise. A `tint` below zero asks for what is needed.
SHADE real4 bake_clear(Cell cell, real4 view, real3 behind, CUBIC real3 far, float2 canvas, float3 frost, float density,
                       float3 ink, float tint, float frequency, uint key) {
    real share = tint < 0.0f ? needed_tint(far, frost, density, ink) : real(tint);
    real3 seen = xyz(view) + behind * (1.0f - view.w);
    // This curve spreads the noise about evenly from 0 to 1, so that a threshold is a share of the area.
    real noise = fractal_noise(cell.uv * canvas * frequency, 2, key);
    return real4(mix(seen, real3(ink), share), smoothstep(-0.42f, 0.42f, noise));
}

// What drops see: the view, leaning toward the ink by a share that is kept as the fourth channel.
SHADE real4 bake_lens(real3 view, CUBIC real3 far, float3 frost, float density, float3 ink, float tint) {
    return real4(view, tint < 0.0f ? needed_tint(far, frost, density, ink) : real(tint));
}
