// The three states of the pane, which are baked: dry frost, misted frost, and clear glass.
#include "kernel/voronoi.glsl"

KERNEL real brightness(real3 colour) { return dot(colour, real3(0.25f, 0.62f, 0.13f)); }

// A picture has squeezed its lamps toward white; this gives them their power back, so that they glow through the frost.
// A view that is bright all over is dimmed instead, as a camera would. `total` is the sum of its cells.
SHADE real3 light_of(real3 colour, Table total, float per_cell) {
    real mean = brightness(real3(xyz(entry(total, 0, 0))) * per_cell);
    real night = smoothstep(0.5f, 0.3f, mean);
    real3 light = min(colour * colour, 1.0f);
    return light * mix(0.5f, 1.0f, night) / (1.0f - (0.3f + 0.42f * night) * light);
}

// Water and frost wash colours out, and strong ones the most.
KERNEL real3 washed(real3 colour) {
    real chroma = max(max(colour.x, colour.y), colour.z) - min(min(colour.x, colour.y), colour.z);
    return mix(real3(brightness(colour)), colour, 1.0f / (1.0f + min(4.0f * chroma * (chroma + 0.25f), 1.1f)));
}

// Frost scatters the room's light back, and lets the view's through blurred. Both add up as light.
KERNEL real3 frosted(real3 light, float3 frost, real density) {
    // Thin frost scatters blue best.
    real3 own = real3(frost) * frost * density * mix(real3(0.9f, 1.0f, 1.08f), real3(1.0f), density);
    return sqrt(own + (1.0f - own) * (1.0f - exp(light * -2.1f)));
}

// One droplet to a Voronoi cell: how lit this part of it is, within about 1; how much of the pixel it covers; and how
// late it forms, 0 to 1. `pixel` is in cells.
KERNEL real3 droplet(real2 place, real fullness, float pixel, uint key) {
    Site site = close_site(place, key);
    real radius = fullness * (0.15f + 0.35f * site.chance.x * site.chance.x);
    real cover = clamp((radius - length(site.offset)) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f);
    return real3(clamp((site.offset.y + 0.3f * site.offset.x) / max(radius, pixel), -1.0f, 1.0f),
                 cover * min(radius * (1.0f / pixel), 1.0f), site.chance.y);
}

// The smooth part of the frost.
struct Frost {
    real4 dry;     // and how coarse its droplets are, 0 to 1
    real4 misted;  // and how much they stand out
};

// On a small grid. `far` and `near` are the view's light, blurred widely and less so.
SHADE Frost bake_frost(Cell cell, CUBIC real3 far, CUBIC real3 near, float2 canvas, float3 frost, float density,
                       uint key) {
    // It is patchy, streaked by old runs, and thinner low down.
    real2 place = cell.place;
    real patches = fractal_noise(place * 2.3f, 4, key);
    real runs = smoothstep(0.25f, 0.8f, simplex(place * real2(42.0f, 1.5f), key + 2u).value);
    real2 offset = place / canvas - real2(0.4f, 0.12f);
    real dense = density * (1.13f + 0.13f * patches - 0.03f * runs * smoothstep(0.1f, -0.3f, patches) -
                            0.55f * dot(offset, offset));
    real coarseness = smoothstep(0.35f, -0.45f, patches);
    real3 light = washed(mix(far, near, 0.6f));

    Frost baked;
    baked.dry = real4(frosted(light, frost, dense), coarseness);
    // Breath whitens the frost, and droplets glitter near a lamp.
    baked.misted = real4(frosted(light, frost, mix(dense, real(1.08f), 0.55f)),
                         (0.35f + 0.65f * coarseness) * (1.0f + 2.0f * min(brightness(near), 0.6f)));
    return baked;
}

// How far letters lean toward their ink, and then the colour that drops see. Unless `tint` is zero or more, they lean
// only as far as it takes to be darker than the frost by `contrast`. `around` is the view, blurred; a lamp counts only
// by `glare`, and so keeps its light. Water bends red the least, by `fringe`.
SHADE real4 bake_lens(Cell cell, Table view, CUBIC real3 around, CUBIC real3 far, float3 frost, float density,
                      float contrast, float glare, float tint, float fringe) {
    real3 seen = xyz(nearby(view, cell, 0, 0));
    real allowed = (1.0f - contrast) * brightness(frosted(far, frost, real(density)));
    real needed = max(1.0f - allowed / max(max(brightness(around), glare * brightness(seen)), 0.01f), 0.0f);
    seen.x = lookup(view, real2(cell.uv.x, mix(cell.uv.y, 0.45f, 0.06f * fringe))).x;
    seen = washed(seen);
    return real4(tint < 0.0f ? needed : real(tint), seen.x, seen.y, seen.z);
}

// Droplets are lenses too small to resolve: darker than the frost, but for their feet.
KERNEL real shading_of(real3 drop) { return drop.y * (drop.x - 0.5f); }

// `dry` and `misted` are a Frost, and `grain` is the droplets to a canvas unit. A camera's noise lies over them.
SHADE real4 bake_dry(Cell cell, real3 dry, real4 misted, float pixel, float grain, uint key) {
    real2 chance = random2(hashed(cell.number + key));
    real3 fine = droplet(cell.place * (2.2f * grain), real(1.15f), 2.2f * grain * pixel, key);
    return real4(dry * (1.0f + 0.016f * (chance.x - chance.y) + misted.w * 0.048f * shading_of(fine)), 1.0f);
}

struct WetGlass {
    real4 misted;  // and the order in which places mist over, droplets first, 0 to 1
    real4 clear;   // and how far a saturated letter thaws
    real inked;    // the share of ink to add to that, which is not baked in, so that it can change at no cost
};

// The same with coarser droplets too. `wander` is how far the letters' edges wander, and `film` how much frost is left
// where they thaw.
SHADE WetGlass bake_wet(Cell cell, real4 background, CUBIC real3 street, real tint, real4 dry, real4 misted, real depth,
                        float pixel, float grain, float wander, float frequency, float clearing, float film, uint key) {
    real2 place = cell.place;
    real2 chance = random2(hashed(cell.number + key));
    real3 fine = droplet(place * (2.2f * grain), real(1.15f), 2.2f * grain * pixel, key);
    real3 coarse = droplet(place * grain, 0.6f + 0.5f * dry.w, grain * pixel, key + 1u);
    real specks = 0.06f * shading_of(fine) + 0.085f * shading_of(coarse) * step(coarse.z, 0.15f + dry.w);
    real order = mix(mix(0.8f + 0.2f * chance.x, 0.2f + 0.5f * fine.z, fine.y), 0.35f * coarse.z, coarse.y);
    WetGlass baked;
    baked.misted = real4(xyz(misted) * (1.0f + 0.016f * (chance.x - chance.y) + misted.w * specks), order);

    real3 seen = washed(xyz(background) + street * (1.0f - background.w));
    real thawed = 0.0f;
    real inked = 0.0f;
    float softness = max(pixel, 2.0f * wander);
    if (anywhere(depth > -5.0f * softness)) {
        // This curve spreads the noise about evenly, so that a threshold is a share of the area.
        real late = smoothstep(-0.42f, 0.42f, fractal_noise(place * frequency, 2, key) + 0.3f * (order - 0.6f));
        real edge = (depth + wander * (0.7f - 1.6f * late) + 0.2f * pixel) * (1.0f / softness);
        thawed = clamp(edge + 0.5f, 0.0f, 1.0f) * clamp(1.0f + (clearing - late) * 4.0f, 0.3f, 1.0f);
        inked = tint * smoothstep(-4.0f, -1.5f, edge);
    }
    // Only clear glass has a film, and its ink is always a dark shade.
    seen *= 1.0f - inked;
    real3 filmed = mix(seen, xyz(baked.misted), film * (1.0f + 2.0f * tint));
    baked.clear = real4(max(seen, filmed), thawed);
    baked.inked = inked * (1.0f - film * (1.0f + 2.0f * tint));
    return baked;
}
