// The look. Sharp light is two sums, its amount and its amount times its warmth from -1 to 1, so that warm and cool
// particles add up to the plain ink. The glow is two amounts, warm and cool.
#include "effects/sidechain/fold.glsl"

KERNEL real warmth_at(real w) { return w * abs(w) / (w * w + 0.008f); }

// How much of the title's solid type is left at this x. `wipe` is as in figure.hpp.
KERNEL real solid_at(real x, float2 wipe) { return smoothstep(0.0f, 1.0f, x * wipe.x + wipe.y); }

// `spot` is a flat particle's radius and brightness, and then a folded one's.
SCATTER Disc draw_particle(Cell cell, real4 point, real link, Table links, float em, float perspective, float4 spot,
                           float2 wipe) {
    real3 seen = projected(point, link, links, em, perspective);
    real warmth = warmth_at(point.w);
    real2 look = mix(real2(xy(spot)), real2(zw(spot)), abs(warmth));
    real amount = look.y * brightness_of(cell, link, links) * (1.0f - solid_at(seen.x, wipe));

    Disc disc;
    disc.centre = xy(seen);
    disc.radius = look.x * sqrt(seen.z);
    disc.colour = real4(amount, amount * warmth, 0.0f, 0.0f);
    return disc;
}

SCATTER Disc draw_particle_glow(Cell cell, real4 point, real link, Table links, float em, float perspective,
                                float radius, float strength) {
    real warmth = warmth_at(point.w);
    // Spread sheets are thin, and would hardly glow beside a flat letter.
    real amount = strength * brightness_of(cell, link, links) * (0.5f + 1.3f * warmth * warmth);
    Disc disc;
    disc.centre = xy(projected(point, link, links, em, perspective));
    disc.radius = radius;
    disc.colour = real4(1.0f + warmth, 1.0f - warmth, 0.0f, 0.0f) * amount;
    return disc;
}

// A spring is a row of spots. Its column of `springs` has its two ends, and then its warmth, its brightness and how far
// it has faded at its far end. `tints` is what a spot adds to the layer when it is wholly warm, and wholly cool.
SCATTER Disc draw_spring(Cell cell, Table springs, float radius, float share, float4 tints) {
    real4 ends = fetch(springs, real2(cell.index.y, 0.0f));
    real4 look = fetch(springs, real2(cell.index.y, 1.0f));
    real2 along = zw(ends) - xy(ends);
    real fading = 1.0f - look.z * cell.uv.x;
    real2 light = mix(real2(zw(tints)), real2(xy(tints)), 0.5f + 0.5f * look.x) *
                  (share * look.y * fading * fading * length(along) / radius);

    Disc disc;
    disc.centre = xy(ends) + along * cell.uv.x;
    disc.radius = radius;
    disc.colour = real4(light.x, light.y, 0.0f, 0.0f);
    return disc;
}

// The light that develop() turns into this much cover, near enough that the type's edges stay smooth.
SHADE real2 print_title(Cell cell, real letters, float width, float2 wipe, float opacity) {
    real cover = letters * opacity * solid_at(cell.uv.x * width, wipe);
    return real2(cover / (1.0f - 0.8f * cover * cover), 0.0f);
}

// Smoke drifts through the glow.
SHADE real2 cloud_glow(SPARSE real2 glow, real smoke, float amount) { return glow * max(1.0f + amount * smoke, 0.0f); }

SHADE real drift_smoke(Cell cell, float2 scale, float2 scroll, uint key) {
    return fractal_noise(cell.uv * scale + scroll, 3, key);
}

// Light covers more and more of what is behind it, and crowded particles burn toward the ink.
SHADE real4 develop(Cell cell, SPARSE real2 sharp, SPARSE CUBIC real2 glow, float3 ink, float3 warm, float3 cool,
                    float3 both, float glare, float grain, uint key) {
    real shed = glow.x + glow.y;
    real2 chance = random2(hashed(cell.number + key));
    real gain = 1.0f + grain * (chance.x - chance.y);
    // Where the glow is strong it pales, as light does on film.
    real pale = 0.35f * glare * shed * shed;
    real shared_part = min(glow.x, glow.y);
    real4 halo =
        real4(warm * (glow.x - shared_part) + cool * (glow.y - shared_part) + both * (2.0f * shared_part) + ink * pale,
              shed + pale) *
        (gain / (1.0f + shed + pale));
    if (!anywhere(sharp.x > 0.0f)) return halo;

    real rising = sharp.x * (1.0f + sharp.x * (0.6f + 0.6f * sharp.x));
    real cover = rising / (1.0f + rising);
    real warmth = sharp.y / (sharp.x + 1e-6f);
    real tint = clamp(1.35f * abs(warmth) - 0.2f, 0.0f, 1.0f) * (1.0f - glare * smoothstep(1.5f, 6.0f, sharp.x));
    real3 colour = mix(real3(ink), select(warmth > 0.0f, real3(warm), real3(cool)), tint);
    return real4(colour * cover, cover) + halo * (1.0f - cover);
}

// Two banks of warped noise, the cool and the warm, on a small grid.
SHADE real2 bank_clouds(Cell cell, float2 canvas, uint key) {
    real2 place = cell.uv * canvas * 1.4f;
    real2 warped = place + simplex(place * 0.8f, key + 1u).gradient * 0.035f;
    real cloud = smoothstep(-0.6f, 0.55f, fractal_noise(warped, 5, key));
    real warm = smoothstep(0.1f, 0.9f, simplex(place * 0.5f, key + 2u).value + cell.uv.x - 0.5f);
    return real2(1.0f - 0.8f * warm, 0.16f * warm) * (cloud * cloud);
}

SHADE real4 paint_room(Cell cell, CUBIC real2 clouds, float3 ground, float3 warm, float3 cool, float haze,
                       float vignette, float grain, uint key) {
    real edge = smoothstep(0.15f, 0.75f, length(cell.uv - 0.5f));
    real2 banks = clouds * (haze * (1.0f - 0.6f * edge));
    real3 colour = ground + (cool - ground) * banks.x + (warm - ground) * banks.y;
    real2 chance = random2(hashed(cell.number + key));
    return real4(colour * (1.0f - vignette * edge) + grain * (chance.x - chance.y), 1.0f);
}
