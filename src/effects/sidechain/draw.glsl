// The look. Sharp light is two sums, its amount and its amount times its warmth from -1 to 1, so that warm and cool
// particles add up to the plain ink. The glow is two amounts, warm and cool.
#include "effects/sidechain/fold.glsl"
#include "effects/toolkit/clip.glsl"

KERNEL real warmth_at(real w) { return w * abs(w) / (w * w + 0.008f); }

// How much of the card's solid type is left at this x. `wipe` is as in figure.hpp.
KERNEL real solid_at(real x, float2 wipe) { return smoothstep(0.0f, 1.0f, x * wipe.x + wipe.y); }

struct Spot {
    float flat_radius;
    float flat_brightness;
    float folded_radius;
};

KERNEL Disc particle(Cell cell, real4 point, real link, Table links, Lens lens, Spot spot, float2 wipe) {
    real3 seen = projected(point, link, links, lens);
    real warmth = warmth_at(point.w);
    real2 look = mix(real2(spot.flat_radius, spot.flat_brightness), real2(spot.folded_radius, 6.0f), abs(warmth));
    real amount = look.y * brightness_of(cell, link, links) * (1.0f - solid_at(seen.x, wipe));

    Disc disc;
    disc.centre = xy(seen);
    disc.radius = look.x * sqrt(seen.z);
    disc.colour = real4(amount, amount * warmth, 0.0f, 0.0f);
    return disc;
}

SCATTER Disc draw_particle(Cell cell, real4 point, real link, Table links, Lens lens, Spot spot, float2 wipe) {
    return particle(cell, point, link, links, lens, spot, wipe);
}

// The same again, in the colour that its letter has of its own. `origin` is its link, and then its place in the text.
SCATTER Disc draw_tint(Cell cell, real4 point, real3 origin, Table links, Lens lens, Spot spot, float2 wipe,
                       Table tints, float4 tinted_area) {
    Disc disc = particle(cell, point, origin.x, links, lens, spot, wipe);
    disc.colour = tint_at(tints, tinted_area, real2(origin.y, origin.z)) * disc.colour.x;
    return disc;
}

SCATTER Disc draw_particle_glow(Cell cell, real4 point, real link, Table links, Lens lens, float radius,
                                float strength) {
    real warmth = warmth_at(point.w);
    // Spread sheets are thin, and would hardly glow beside a flat letter.
    real amount = strength * brightness_of(cell, link, links) * (0.5f + 1.3f * warmth * warmth);
    Disc disc;
    disc.centre = xy(projected(point, link, links, lens));
    disc.radius = radius;
    disc.colour = real4(1.0f + warmth, 1.0f - warmth, 0.0f, 0.0f) * amount;
    return disc;
}

// A spring is a row of spots. Its row of `springs` has its two ends, and then its warmth, its brightness and how far
// it has faded at its far end. `warm` and `cool` are what a spot adds to the layer when it is wholly one or the other.
SCATTER Disc draw_spring(Cell cell, Table springs, float radius, float share, float2 warm, float2 cool) {
    real4 ends = fetch(springs, real2(0.0f, cell.index.y));
    real4 look = fetch(springs, real2(1.0f, cell.index.y));
    real2 along = zw(ends) - xy(ends);
    real fading = 1.0f - look.z * cell.uv.x;
    real2 light = mix(real2(cool), real2(warm), 0.5f + 0.5f * look.x) *
                  (share * look.y * fading * fading * length(along) / radius);

    Disc disc;
    disc.centre = xy(ends) + along * cell.uv.x;
    disc.radius = radius;
    disc.colour = real4(light.x, light.y, 0.0f, 0.0f);
    return disc;
}

// The light that tone_map() turns into this much cover, near enough that the type's edges stay smooth.
SHADE real2 print_card(Cell cell, real letters, float2 wipe, float opacity) {
    real cover = letters * opacity * solid_at(cell.place.x, wipe);
    return real2(cover / (1.0f - 0.8f * cover * cover), 0.0f);
}

// The tints of that light.
SHADE real4 tint_card(Cell cell, real amount, Table tints, float4 tinted_area) {
    return tint_at(tints, tinted_area, cell.place) * amount;
}

// Smoke drifts through the glow.
SHADE real2 cloud_glow(SPARSE real2 glow, real smoke, float amount) { return glow * max(1.0f + amount * smoke, 0.0f); }

SHADE real drift_smoke(Cell cell, float2 scroll, uint key) { return fractal_noise(cell.place * 3.0f + scroll, 3, key); }

struct Palette {
    float3 ink;
    float3 warm;
    float3 cool;
    float3 both;  // where the two glows overlap
};

struct Grain {
    float amount;
    uint key;
};

KERNEL real grain_at(Cell cell, Grain grain) {
    real2 chance = random2(hashed(cell.number + grain.key));
    return grain.amount * (chance.x - chance.y);
}

// Light covers more and more of what is behind it, and crowded particles burn toward the ink.
KERNEL real4 exposed(Cell cell, real2 sharp, real2 glow, Palette hues, float glare, Grain grain) {
    real shed = glow.x + glow.y;
    // Where the glow is strong it pales, as light does on film.
    real pale = 0.35f * glare * shed * shed;
    real overlap = min(glow.x, glow.y);
    real3 lit = hues.warm * (glow.x - overlap) + hues.cool * (glow.y - overlap) + hues.both * (2.0f * overlap);
    real4 halo = real4(lit + hues.ink * pale, shed + pale) * ((1.0f + grain_at(cell, grain)) / (1.0f + shed + pale));
    if (!anywhere(sharp.x > 0.0f)) return halo;

    real rising = sharp.x * (1.0f + sharp.x * (0.6f + 0.6f * sharp.x));
    real cover = rising / (1.0f + rising);
    real warmth = sharp.y / (sharp.x + 1e-6f);
    real tint = clamp(1.35f * abs(warmth) - 0.2f, 0.0f, 1.0f) * (1.0f - glare * smoothstep(1.5f, 6.0f, sharp.x));
    real3 colour = mix(real3(hues.ink), select(warmth > 0.0f, real3(hues.warm), real3(hues.cool)), tint);
    return real4(colour * cover, cover) + halo * (1.0f - cover);
}

SHADE real4 tone_map(Cell cell, SPARSE real2 sharp, SPARSE CUBIC real2 glow, Palette hues, float glare, Grain grain) {
    return exposed(cell, sharp, glow, hues, glare, grain);
}

// Matter with a colour of its own keeps it as it folds. The glow takes that of the nearest letter.
SHADE real4 tone_map_tinted(Cell cell, SPARSE real2 sharp, SPARSE CUBIC real2 glow, real4 sharp_tints, Palette hues,
                            float glare, Grain grain, Table tints, float4 tinted_area) {
    real4 usual = exposed(cell, sharp, glow, hues, glare, grain);
    real shed = 0.5f * (glow.x + glow.y);
    real4 tint = (sharp_tints + tint_at(tints, tinted_area, cell.place) * shed) * (1.0f / (sharp.x + shed + 1e-6f));
    return real4(xyz(tint) * usual.w + xyz(usual) * (1.0f - tint.w), usual.w);
}

// Two banks of warped noise, the cool and the warm, on a small grid.
SHADE real2 bank_clouds(Cell cell, uint key) {
    real2 place = cell.place * 1.4f;
    real2 warped = place + simplex(place * 0.8f, key + 1u).gradient * 0.035f;
    real cloud = smoothstep(-0.6f, 0.55f, fractal_noise(warped, 5, key));
    real warm = smoothstep(0.1f, 0.9f, simplex(place * 0.5f, key + 2u).value + cell.uv.x - 0.5f);
    return real2(1.0f - 0.8f * warm, 0.16f * warm) * (cloud * cloud);
}

SHADE real4 paint_room(Cell cell, CUBIC real2 clouds, Palette hues, float3 ground, float haze, float vignette,
                       Grain grain) {
    real edge = smoothstep(0.15f, 0.75f, length(cell.uv - 0.5f));
    real2 banks = clouds * (haze * (1.0f - 0.6f * edge));
    real3 colour = ground + (hues.cool - ground) * banks.x + (hues.warm - ground) * banks.y;
    return real4(colour * (1.0f - vignette * edge) + grain_at(cell, grain), 1.0f);
}
