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

// Frost scatters the room's light back, and lets the view's through blurred. Both add up as light.
KERNEL real3 frosted(real3 light, float3 frost, real density) {
    // Thin frost scatters blue best.
    real3 share = density * mix(real3(0.0f, 0.2f, 0.5f), real3(1.0f), density);
    real3 own = real3(frost) * frost * share;
    return sqrt(own + (1.0f - own) * (1.0f - exp(light * -2.1f)));
}

// One droplet to a Voronoi cell: where it looks, in radii, and how much of the pixel it covers. `pixel` is in cells.
KERNEL real3 droplet(real2 place, real fullness, float pixel, uint key) {
    Site site = nearest_site(place, key);
    real radius = fullness * (0.17f + 0.33f * site.chance.x * site.chance.x);
    real cover = clamp((radius - length(site.offset)) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f);
    return real3(clamp(site.offset / max(radius, pixel), -1.0f, 1.0f), cover * min(radius * (1.0f / pixel), 1.0f));
}

// Each is a lens too small to resolve: it glitters near a lamp, and is lighter below than above.
KERNEL real3 with_droplet(real3 ground, real3 droplet, real2 uv, Table view, float3 frost, real density,
                          float strength) {
    real3 seen = xyz(lookup(view, uv - xy(droplet) * real2(0.05f, 0.09f)));
    real lit = droplet.y + 0.3f * droplet.x;
    return mix(ground, frosted(1.3f * seen, frost, density) * (0.96f + 0.17f * lit), strength * droplet.z);
}

// On a small grid: how thick the frost lies, about 1. It is patchy, streaked by old runs, and thinner low down.
SHADE real frost_depth(Cell cell, float2 canvas, uint key) {
    real2 place = cell.uv * canvas;
    real patches = fractal_noise(place * 2.3f, 4, key);
    real sway = 0.004f * simplex(place * 9.0f, key + 1u).value;
    real runs = smoothstep(0.25f, 0.8f, simplex(real2((place.x + sway) * 42.0f, place.y * 1.5f), key + 2u).value);
    real2 offset = cell.uv - real2(0.4f, 0.12f);
    return 1.13f + 0.13f * patches - 0.035f * runs * smoothstep(0.1f, -0.3f, patches) - 0.44f * dot(offset, offset);
}

struct Frosts {
    real4 dry;
    real4 misted;  // with the cover of the letters as its fourth channel
};

// `far` and `near` are the view's light, blurred widely and less so. `grain` is the droplets to a canvas unit.
SHADE Frosts bake_frost(Cell cell, CUBIC real3 far, CUBIC real3 near, Table view, CUBIC real thickness, real depth,
                        float2 canvas, float pixel, float3 frost, float density, float grain, float ragged, uint key) {
    real2 place = cell.uv * canvas;
    real2 chance = random2(hashed(cell.number + key));
    real3 fine = droplet(place * (1.8f * grain), real(1.1f), 1.8f * grain * pixel, key);
    real3 coarse = droplet(place * grain, 1.9f - 0.8f * thickness, grain * pixel, key + 1u);
    real sensor = 1.0f + 0.016f * (chance.x - chance.y);

    Frosts baked;
    real dense = density * thickness;
    real3 dry = with_droplet(frosted(mix(far, near, 0.45f), frost, dense), fine, cell.uv, view, frost, dense, 0.45f);
    baked.dry = real4(dry * sensor, 1.0f);
    // Breath whitens the frost, and evens it out.
    dense = density * mix(thickness, real(1.1f), 0.5f);
    real3 misted = with_droplet(frosted(mix(far, near, 0.7f), frost, dense), fine, cell.uv, view, frost, dense, 0.4f);
    misted = with_droplet(misted, coarse, cell.uv, view, frost, 0.97f * dense, min(0.13f / (grain * pixel), 0.75f));
    // The largest have room for a dark rim.
    real3 large = droplet(place * (0.3f * grain), real(0.46f), 0.3f * grain * pixel, key + 3u);
    real lit = large.y + 0.3f * large.x;
    real rim = dot(xy(large), xy(large)) * smoothstep(0.5f, -0.3f, lit);
    misted =
        mix(misted, with_droplet(misted, large, cell.uv, view, frost, dense, 1.0f) * (1.0f + 0.09f * lit - 0.27f * rim),
            large.z * min(0.14f / (grain * pixel), 1.0f));
    real edge = depth + ragged * simplex(place * (0.25f / ragged), key + 2u).value + 0.2f * pixel;
    baked.misted = real4(misted * sensor, clamp(edge / max(pixel, 2.5f * ragged) + 0.5f, 0.0f, 1.0f));
    return baked;
}

struct Lenses {
    real4 tinted;  // the view, and how much ink a letter needs there
    real4 sparks;  // the view, and whether that is a lamp
};

// Ink enough to stand apart from the frost by `contrast` of the room that there is, unless `tint` is zero or more.
// `around` is the view, blurred. Lamps keep some of their light.
SHADE Lenses bake_lenses(real3 view, CUBIC real3 around, CUBIC real3 far, CUBIC real3 near, real thickness,
                         float3 frost, float density, float3 ink, float contrast, float tint) {
    real seen = brightness(view);
    real ground = brightness(frosted(mix(far, near, 0.7f), frost, density * thickness));
    real wanted = brightness(real3(ink));
    real lacking = contrast * max(ground, 1.0f - ground) - (seen - ground) * sign(wanted - 0.5f);
    real3 excess = view - around;
    real lamp = smoothstep(0.12f, 0.45f, max(excess.x, excess.z)) * smoothstep(0.65f, 0.45f, brightness(around));
    real needed = clamp(lacking / max(abs(wanted - seen), 0.05f), 0.05f, 0.85f) * (1.0f - 0.2f * lamp);

    Lenses baked;
    baked.tinted = real4(view, tint < 0.0f ? needed : real(tint));
    baked.sparks = real4(view, lamp);
    return baked;
}

// The view, leaning toward the ink within `margin` of a letter; and as a fourth channel the order in which places thaw,
// 0 to 1, from two octaves of noise.
SHADE real4 bake_clear(Cell cell, real4 view, real3 behind, real4 tinted, real depth, float2 canvas, float3 ink,
                       float margin, float frequency, uint key) {
    real3 seen = xyz(view) + behind * (1.0f - view.w);
    // This curve spreads the noise about evenly, so that a threshold is a share of the area.
    real order = smoothstep(-0.42f, 0.42f, fractal_noise(cell.uv * canvas * frequency, 2, key));
    return real4(mix(seen, real3(ink), tinted.w * smoothstep(-margin, -0.3f * margin, depth)), order);
}
