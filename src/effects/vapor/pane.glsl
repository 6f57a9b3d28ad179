// The three states of the pane, which are baked: dry frost, misted frost, and clear glass.
#include "kernel/voronoi.glsl"

KERNEL real brightness(real3 colour) { return dot(colour, real3(0.25f, 0.62f, 0.13f)); }

// Converts the view to linear light. A picture has compressed its lamps toward white, and this expands them again, so
// that they glow through the frost. A view that is bright all over is dimmed instead, as by a camera's exposure.
// `total` is the sum of the view's cells.
SHADE real3 light_of(real3 colour, Table total, float per_cell) {
    real mean = brightness(real3(xyz(entry(total, 0, 0))) * per_cell);
    real night = smoothstep(0.5f, 0.3f, mean);
    real3 light = min(colour * colour, 1.0f);
    return light * mix(0.5f, 1.0f, night) / (1.0f - (0.3f + 0.42f * night) * light);
}

// Frost scatters the room's light back, and lets the view's through blurred. Both add up as light.
KERNEL real3 frosted(real3 light, float3 frost, real density) {
    // Where it is thin it scatters blue best, and takes on the hue and some of the shade of what lies behind it.
    real thinness = 1.0f - 0.8f * min(density, 1.0f);
    real level = brightness(light);
    real3 hue = min((light + real3(0.012f, 0.025f, 0.05f)) * (1.0f / (level + 0.035f)), 2.0f);
    real shade = 1.0f - thinness * (0.026f / (level + 0.03f) - 0.2f);
    real3 own = min(real3(frost) * frost * density * mix(real3(1.0f), hue, 0.62f * thinness) * shade, 0.97f);
    return own + (1.0f - own) * (1.0f - exp(light * (0.9f * thinness - 2.0f)));
}

// One droplet in each Voronoi cell. The result is how lit this part of it is, from -1 to 1; how much of the pixel it
// covers; and how late it forms, from 0 to 1. `pixel` is the size of a pixel, in Voronoi cells.
KERNEL real3 droplet(real2 place, real fullness, float pixel, uint key) {
    Site site = close_site(place, key);
    real radius = fullness * (0.15f + 0.35f * site.chance.x * site.chance.x);
    real cover = clamp((radius - length(site.offset)) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f);
    return real3(clamp((site.offset.y + 0.3f * site.offset.x) / max(radius, pixel), -1.0f, 1.0f),
                 cover * min(radius * (1.0f / pixel), 1.0f), site.chance.y);
}

// The smooth part of the frost.
struct Frost {
    real4 dry;       // the light that it scatters, and the share of the view that passes straight through
    real4 misted;    // the same where it has been breathed on
    real2 droplets;  // how coarse they are, 0 to 1, and how much they stand out
};

KERNEL real4 frost_layer(real3 light, float3 frost, real density) {
    return real4(frosted(light, frost, density), exp(-4.2f * density));
}

// Bakes the frost on a small grid. `far` and `near` are the view's light, blurred widely and less so. Only misted frost
// is dense enough to catch the `backlight`, whose colour is `cool`, and whose source lies behind the text's `box`.
SHADE Frost bake_frost(Cell cell, CUBIC real3 far, CUBIC real3 near, float2 canvas, float3 frost, float density,
                       float backlight, float3 cool, float4 box, uint key) {
    // The frost is patchy, streaked by old drips, and thinner low down. The thinner it is, the more its patches differ.
    real2 place = cell.place;
    real patches = fractal_noise(place * 2.3f, 4, key);
    real runs = smoothstep(0.1f, 0.8f, simplex(place * real2(36.0f, 1.3f), key + 2u).value);
    real2 offset = place / canvas - real2(0.45f, 0.2f);
    float unevenness = 0.12f + 0.9f * (1.0f - density) * (1.0f - density);
    real dense = density * max(1.11f + unevenness * (patches - 0.25f * runs * smoothstep(0.2f, -0.3f, patches)) -
                                   0.45f * dot(offset, offset),
                               0.0f);
    real coarseness = smoothstep(0.35f, -0.45f, patches);
    real3 light = mix(far, near, 0.75f);

    Frost baked;
    baked.dry = frost_layer(light, frost, dense);
    baked.misted = frost_layer(mix(far, near, 0.6f), frost, min(1.19f * dense + 0.15f, 1.08f));
    if (backlight > 0.0f) {
        // Droplets scatter light mostly forward, so the mist is brightest straight before its source. It also gathers
        // more of the view's light, and takes its colour from that.
        real2 aside = (place - (xy(box) + zw(box) * 0.5f)) / (zw(box) + 0.25f);
        real beam = (1.0f + 0.7f * patches - 0.15f * runs) / (1.0f + 5.5f * dot(aside, aside));
        real3 caught = (real3(cool) * (2.0f * beam * beam) + light * 0.6f + 0.9f * beam * beam * beam) * backlight;
        baked.misted = real4(1.0f - (1.0f - xyz(baked.misted)) * exp(-caught), baked.misted.w * exp(-1.5f * backlight));
    }
    // Droplets bend the light from outside, and so they glitter before a lamp, and hardly show in the room's light.
    baked.droplets = real2(
        coarseness,
        (0.4f + 0.6f * coarseness) *
            (0.8f + 1.6f * backlight + 3.0f * min(brightness(light) / brightness(xyz(baked.misted) + 0.01f), 1.0f)));
    return baked;
}

// Bakes the view that water refracts. The first channel is the share of a letter's colour that is its ink, and the rest
// are the view's colour. That share is `tint`, or if `tint` is negative, just enough to make letters darker than the
// `mist` by `contrast`. `around` is the view, blurred. A lamp's own brightness is weighted by `glare`, so that it can
// keep its light. The red channel is displaced by `fringe`, since water bends red the least.
SHADE real4 bake_lens(Cell cell, Table view, CUBIC real3 around, real3 mist, float contrast, float glare, float tint,
                      float fringe) {
    real3 seen = xyz(nearby(view, cell, 0, 0));
    real allowed = (1.0f - contrast) * brightness(sqrt(mist));
    real needed = max(1.0f - allowed / max(max(brightness(around), glare * brightness(seen)), 0.01f), 0.0f);
    seen.x = lookup(view, real2(cell.uv.x, mix(cell.uv.y, 0.45f, 0.03f * fringe))).x;
    return real4(tint < 0.0f ? needed : real(tint), seen.x, seen.y, seen.z);
}

// Droplets are lenses too small to resolve. They are darker than the frost, except along their lower edges.
KERNEL real shading_of(real3 drop) { return drop.y * (drop.x - 0.25f); }

// The colour of the view `seen` through a `layer` of frost, which is Frost::dry or Frost::misted. `specks` is the
// shading of its droplets, and `chance` adds a camera's noise.
KERNEL real3 frost_before(real3 seen, real4 layer, real specks, real2 chance) {
    return sqrt(mix(xyz(layer), seen * seen, layer.w)) * (1.0f + specks) + 0.012f * (chance.x - chance.y);
}

// Bakes the dry pane at full size. `grain` is the number of coarse droplets across one canvas unit, and the fine ones
// that dry frost has are 2.2 times as close.
SHADE real4 bake_dry(Cell cell, real4 background, real3 street, real4 dry, real2 droplets, float pixel, float grain,
                     uint key) {
    real3 fine = droplet(cell.place * (2.2f * grain), real(1.15f), 2.2f * grain * pixel, key);
    return real4(frost_before(xyz(background) + street * (1.0f - background.w), dry,
                              droplets.y * 0.04f * shading_of(fine), random2(hashed(cell.number + key))),
                 1.0f);
}

struct WetGlass {
    real4 misted;  // alpha is the order in which places mist over, 0 to 1, with droplets first
    real4 clear;   // alpha is the letters' share of ink, which is not mixed in so that the ink can change at no cost
};

// Bakes the misted and the clear pane as bake_dry does the dry one, but with coarse droplets as well as fine ones.
SHADE WetGlass bake_wet(Cell cell, real4 background, real3 street, real3 focused, real tint, real4 misted,
                        real2 droplets, float pixel, float grain, uint key) {
    real2 place = cell.place;
    real2 chance = random2(hashed(cell.number + key));
    real3 fine = droplet(place * (2.2f * grain), real(1.15f), 2.2f * grain * pixel, key);
    real3 coarse = droplet(place * grain, 0.6f + 0.5f * droplets.x, grain * pixel, key + 1u);
    real specks = 0.06f * shading_of(fine) + 0.085f * shading_of(coarse) * step(coarse.z, 0.15f + droplets.x);
    real order = mix(mix(0.8f + 0.2f * chance.x, 0.2f + 0.5f * fine.z, fine.y), 0.35f * coarse.z, coarse.y);
    real3 seen = xyz(background) + street * (1.0f - background.w);

    WetGlass baked;
    baked.misted = real4(frost_before(seen, misted, droplets.y * specks, chance), order);
    // A faint haze of droplets is left even on clear glass.
    real haze = droplets.x * (0.04f + 0.16f * coarse.y * max(coarse.x, 0.0f));
    baked.clear = real4(mix(xyz(background) + focused * (1.0f - background.w), xyz(baked.misted), haze), tint);
    return baked;
}
