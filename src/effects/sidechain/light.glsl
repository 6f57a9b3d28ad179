// The look. Sharp light is two sums, its amount and its amount times its warmth from -1 to 1, so that warm and cool
// particles add up to the plain ink. The glow is two amounts, warm and cool.
#include "effects/sidechain/fold.glsl"
#include "kernel/noise.glsl"

KERNEL real warmth_at(real w) { return w * inversesqrt(w * w + 0.0016f); }

// How much of the title's solid type is left at this x. `wipe` is as in figure.hpp.
KERNEL real solid_at(real x, float2 wipe) { return smoothstep(0.0f, 1.0f, x * wipe.x + wipe.y); }

// `spot` is a flat particle's radius and brightness, and then a folded one's.
SCATTER Disc draw_particle(real4 point, real4 nature, Table links, float em, float perspective, float4 spot,
                           float2 wipe, float twinkle) {
    real3 seen = projected(point, nature.x, links, em, perspective);
    real4 folds = fetch(links, real2(nature.x, fold_row));
    real loose = smoothstep(0.0f, 0.16f, length(zw(point)));

    // In a cloud most particles are fine and a few are sparks, and the nearest dust is out of focus.
    real spark = nature.w * nature.w * nature.w * nature.w;
    real blur = 1.0f + 2.5f * nature.z * smoothstep(1.35f, 2.4f, seen.z);
    real sparkle = 0.5f + spark * (2.4f + sin(twinkle + 90.0f * nature.w));
    real amount = mix(spot.y * (1.0f + 0.6f * folds.z), spot.w * sparkle * min(seen.z, 1.2f), loose);
    amount *=
        folds.w * mix(real(1.0f), 0.7f * loose, nature.z) * (1.0f - solid_at(seen.x, wipe)) / (blur * blur * blur);

    Disc disc;
    disc.centre = xy(seen);
    disc.radius = mix(real(spot.x), spot.z * (0.8f + 0.45f * spark), loose) * sqrt(nature.y) * seen.z * blur;
    disc.colour = real4(amount, amount * warmth_at(point.w), 0.0f, 0.0f);
    return disc;
}

// A flat letter's glow is cool at rest, and flushes warm as the kick passes through it.
SCATTER Disc draw_particle_glow(real4 point, real4 nature, Table links, float em, float perspective, float radius,
                                float strength) {
    real3 seen = projected(point, nature.x, links, em, perspective);
    real4 folds = fetch(links, real2(nature.x, fold_row));
    real warmth = warmth_at(point.w);
    real warm = 0.5f + 0.5f * mix(1.8f * folds.z - 0.85f, warmth, abs(warmth));
    real amount = strength * nature.y * folds.w * (1.0f + 0.5f * folds.z * folds.z) * (1.0f - 0.7f * nature.z);

    Disc disc;
    disc.centre = xy(seen);
    disc.radius = radius;
    disc.colour = real4(warm, 1.0f - warm, 0.0f, 0.0f) * amount;
    return disc;
}

// A spring is a row of spots, dim behind its two letters and coiled between them. Its column of `springs` has its two
// ends; then where the gap begins and ends as shares of its length, its warmth and its brightness; and then its turns,
// how far it has faded at its far end, and how much of it shows through each letter.
// `wire` is the radius of a spot and of a coil, and one over the number of spots.
KERNEL Disc spring_spot(Cell cell, Table springs, float3 wire) {
    real4 ends = fetch(springs, real2(cell.index.y, 0.0f));
    real4 look = fetch(springs, real2(cell.index.y, 1.0f));
    real4 form = fetch(springs, real2(cell.index.y, 2.0f));
    real2 along = zw(ends) - xy(ends);
    real reach = length(along) + 1e-6f;

    real part = cell.uv.x;
    real gap = max(look.y - look.x, 1e-3f);
    real within = (part - look.x) / gap;
    real clear = smoothstep(-0.3f, 0.0f, within) * smoothstep(1.3f, 1.0f, within);
    real swell = wire.y * smoothstep(0.04f, 0.22f, within) * smoothstep(0.96f, 0.78f, within) * min(form.x, 1.0f);
    real angle = 6.2832f * form.x * (within - 0.5f) / 0.8f;
    real rate = 6.2832f * form.x / (0.8f * gap) * swell;
    real2 offset = real2(0.55f * cos(angle), sin(angle)) * (swell / reach);
    real stride = length(real2(reach - 0.55f * rate * sin(angle), rate * cos(angle))) * wire.z;

    // The far side of each turn is dimmer, which makes it a helix.
    real shading = 1.0f + 0.45f * cos(angle) * swell / wire.y;
    real fading = 1.0f - form.y * part;
    real amount = look.w * mix(mix(form.z, form.w, step(0.5f, within)), real(1.0f), clear) * shading * fading * fading *
                  stride / wire.x;

    Disc disc;
    disc.centre = xy(ends) + along * (part + offset.x) + real2(-along.y, along.x) * offset.y;
    disc.radius = wire.x;
    disc.colour = real4(amount, amount * look.z, 0.0f, 0.0f);
    return disc;
}

SCATTER Disc draw_spring(Cell cell, Table springs, float3 wire) { return spring_spot(cell, springs, wire); }

SCATTER Disc draw_spring_glow(Cell cell, Table springs, float3 wire) {
    Disc disc = spring_spot(cell, springs, wire);
    disc.colour = real4(disc.colour.x + disc.colour.y, disc.colour.x - disc.colour.y, 0.0f, 0.0f);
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
    real tint = min(1.15f * abs(warmth), 1.0f) * (1.0f - glare * smoothstep(1.5f, 6.0f, sharp.x));
    real3 colour = mix(real3(ink), select(warmth > 0.0f, real3(warm), real3(cool)), tint);
    return real4(colour * cover, cover) + halo * (1.0f - cover);
}

// Two banks of warped noise, the cool and the warm, on a small grid.
SHADE real2 bank_clouds(Cell cell, float2 canvas, uint key) {
    real2 place = cell.uv * canvas * 1.4f;
    real2 warped = place + simplex(place * 0.8f, key + 1u).gradient * 0.035f;
    real cloud = smoothstep(-0.6f, 0.55f, fractal_noise(warped, 5, key));
    real warm = smoothstep(0.1f, 0.9f, simplex(place * 0.5f, key + 2u).value + cell.uv.x - 0.5f);
    return real2(1.0f - 0.8f * warm, 0.7f * warm) * (cloud * cloud);
}

SHADE real4 paint_room(Cell cell, CUBIC real2 clouds, float3 ground, float3 warm, float3 cool, float haze,
                       float vignette, float grain, uint key) {
    real edge = smoothstep(0.15f, 0.75f, length(cell.uv - 0.5f));
    real2 banks = clouds * (haze * (1.0f - 0.6f * edge));
    real3 colour = ground + (cool - ground) * banks.x + (warm - ground) * banks.y;
    real2 chance = random2(hashed(cell.number + key));
    return real4(colour * (1.0f - vignette * edge) + grain * (chance.x - chance.y), 1.0f);
}
