// The smoke, the glow and the scenery, which are smooth and so are worked out on coarse grids.
#include "effects/dissolution/marks.glsl"

// A sample of the `count` particles. Every `stride`-th particle of a row is drawn as a disc of this `radius` and with
// the weight `amount`, so that the sample stands for them all.
struct Sampling {
    int count;
    int stride;
    float radius;
    float amount;
};

KERNEL real2 sampled_index(Cell cell, Sampling by) { return real2(cell.index.x * float(by.stride), cell.index.y); }

// The last row of particles is padded with copies, which do not count.
KERNEL real sampled_weight(real2 index, Table any_buffer, Sampling by) {
    return by.amount * step(index.y * extent(any_buffer).x + index.x + 0.5f, float(by.count));
}

// Sums the particles on a coarse grid. The channels are the density of those that their letter still holds, the light
// of hot matter, and that light times its warmth. A density of 1 is that of the intact word.
SCATTER Disc draw_density(Cell cell, Table motions, Table heats, Table wears, Table bonds, Table progresses, Flow flow,
                          Glowing look, Sampling by) {
    real2 index = sampled_index(cell, by);
    real4 motion = fetch(motions, index);
    real wear = fetch(wears, index).x;
    real3 bond = real3(fetch(bonds, index).x, 0.0f, 0.0f);
    real heat = fetch(heats, index).x;
    Ember ember = ember_of(motion, heat, wear, xy(motion), bond, xy(fetch(progresses, index)), flow, look);
    real whole = smoothstep(0.0f, -0.1f * look.burn_time, age_of(wear, bond, look.burn_time));
    real coal = 2.0f * whole * smoothstep(0.0f, 0.4f * look.burn_time, wear) * min(2.0f * heat, 1.0f);
    Disc disc;
    disc.centre = xy(motion);
    disc.radius = by.radius;
    disc.colour = real4(whole, ember.light + coal, ember.light * ember.warmth + 0.8f * coal, 0.0f) *
                  sampled_weight(index, wears, by);
    return disc;
}

// Sums the colours that particles carry from individually coloured letters. `draw_weight` gives the divisor that turns
// the sum into a mean.
SCATTER Disc draw_tint(Cell cell, Table motions, Table homes, Table tints, float4 tinted_area, Sampling by) {
    real2 index = sampled_index(cell, by);
    Disc disc;
    disc.centre = xy(fetch(motions, index));
    disc.radius = by.radius;
    disc.colour = tint_at(tints, tinted_area, xy(fetch(homes, index))) * by.amount;
    return disc;
}

SCATTER Disc draw_weight(Cell cell, Table motions, Sampling by) {
    Disc disc;
    disc.centre = xy(fetch(motions, sampled_index(cell, by)));
    disc.radius = by.radius;
    disc.colour = real4(by.amount);
    return disc;
}

// Where no particle is near, the air takes the colour of the nearest letter.
SHADE real4 mean_tint(Cell cell, real4 sum, real weight, Table tints, float4 tinted_area) {
    return min((sum + tint_at(tints, tinted_area, cell.place) * 0.01f) * (1.0f / (weight + 0.01f)), 1.0f);
}

// How far the air moves in one tick, in fractions of the smoke's area.
SHADE real2 blow(Cell cell, Flow flow, float2 area_extent) {
    real2 wind = air_at(from_word(cell.place, flow), real(0.0f), real(1.0f), real(0.0f), flow, 0).velocity;
    return to_canvas(wind, flow) * (0.8f * dt * flow.speedup) / area_extent;
}

// Advects the smoke. Each cell takes it from where its air was a tick ago, and adds what hot particles shed there.
SHADE real drift_smoke(Cell cell, Table smoke, real2 wind, real2 density, float keep, float shedding) {
    real next = keep * lookup(smoke, cell.uv - wind).x + (dt * shedding) * density.y / (0.5f + density.y);
    return select(next < 2e-4f, real(0.0f), next);
}

// Adds the light of the veils to that of the particles, in the channels of draw_density.
SHADE real3 light_sources(real3 density, real2 veils) {
    return real3(density.x, 0.3f * density.y + 1.2f * veils.x, 0.3f * density.z + 1.2f * veils.y);
}

// Soft billows from 0 to about 1.6, with a mean of about a half.
KERNEL real billows(real2 place, uint key) {
    real warp = simplex(place * 2.2f, key + 7u).value;
    real level = max(0.5f + 1.0f * fractal_noise(place * 1.7f + 0.22f * warp, 4, key), 0.0f);
    return level * level * 1.5f;
}

// The wide glow, which shows the billows of any haze that it falls on.
SHADE real3 light_haze(Cell cell, real3 far, CUBIC real3 farthest, float haze, float2 drift, uint key) {
    real3 light = far;
    if (haze > 0.0f) light += farthest * (haze * billows(cell.place + drift * (1.0f / 1.7f), key));
    return light;
}

struct Airlight {
    float glow;
    float halo;  // the strength of the cold glow round intact letters
    float smoke;
    float faintest;  // light that is fainter than this is cut to zero
    float4 box;
    float per_margin;
};

// Glow and smoke as light, which ends at exactly zero so that empty air costs nothing to draw. Smoke is warm where
// embers light it, and brighter on the side that faces them.
SHADE real2 light_air(Cell cell, real3 near, real3 far, Cross smoke, Flow flow, Airlight by) {
    real relief = clamp(1.0f + 7.0f * flow.direction * (smoke.here - smoke.south) / (0.15f + smoke.here), 0.3f, 2.2f);
    real veil = by.smoke * relief * smoke.here / (1.0f + 3.0f * smoke.here);
    real hot = by.glow * (0.13f * near.y + 0.045f * far.y) + veil * 0.35f * far.y;
    real cold = by.halo * (0.016f * near.x + 0.016f * far.x) + veil * 0.11f;
    real warmth = (0.9f * near.z + 0.58f * far.z) / (near.y + far.y + 1e-4f);
    real2 light = real2(hot + cold, hot * warmth) * near_box(cell.place, by.box, by.per_margin);
    real kept = max(1.0f - by.faintest / (light.x + 1e-6f), 0.0f);
    return light * (kept * kept);
}

SHADE real2 soft_light(SPARSE real2 veils, SPARSE real2 air) { return veils + air; }

// How much a slanting shaft of light shows in the haze behind the words.
SHADE real hazy_shaft(Cell cell, float width, uint key) {
    real aside = (cell.place.x - 0.2f * width - 0.45f * cell.place.y) / (0.22f * width + 0.3f * cell.place.y);
    real shaft = exp(-aside * aside - 1.9f * cell.place.y);
    real clouds =
        fractal_noise(cell.place * real2(1.8f, 2.6f) + 0.1f * simplex(cell.place * 4.0f, key + 3u).value, 5, key);
    return (0.85f + 0.6f * clouds) * (shaft + 0.08f);
}

// The backdrop is a little lighter behind the words than in the corners.
SHADE real4 scenery(Cell cell, CUBIC real shaft, float3 middle, float3 corners, float3 lit, float haze) {
    real2 offset = cell.uv - real2(0.5f, 0.5f);
    real3 ground = mix(real3(middle), real3(corners), smoothstep(0.0f, 0.75f, length(offset)));
    return real4(mix(ground, real3(lit), min(0.2f * haze * shaft, 1.0f)), 1.0f);
}
