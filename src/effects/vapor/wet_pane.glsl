// The look: mist, then clearings, then drops, all laid over the dry pane in one pass.
#include "effects/toolkit/clip.glsl"
#include "effects/vapor/water.glsl"
#include "kernel/noise.glsl"

// How readily the glass mists, 0 to 1: in patches all over a `window`, and in an overlay only round the words. And 1
// near letters. `haze` is the text, blurred, of which only the fringe is cut to keep it within a title's area.
SHADE real2 cloud_round(Cell cell, real letters, real haze, Table densest, float window, float frequency, float4 box,
                        float per_margin, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.place * frequency, 3, key);
    real level = max(haze * (0.55f / max(entry(densest, 0, 0).x, 1e-6f)), 0.66f * window);
    level *= min(4.0f * near_box(cell.place, box, per_margin), 1.0f);
    return real2(clamp(level * billow - 0.015f, 0.0f, 1.0f), step(2e-4f, letters));
}

// On the coarse grid: the wetness near letters and zero elsewhere, the wetness of the mist, and the breath's halo.
// A beat's `puff` whitens all that is wet.
SHADE real3 gather_condensation(Cell cell, real wetness, real2 cloud, float2 mouth, float falloff, float halo,
                                float puff) {
    real wet = max(wetness - 0.025f, 0.0f);
    real2 aside = cell.place - mouth;
    real glow = max(halo * (exp(dot(aside, aside) * falloff) - 0.002f), puff * wet * wet);
    return real3(wet * cloud.y, wet * cloud.x, glow * min(1.6f * cloud.x, 1.0f));
}

// `veil` is the most that mist covers. At its edge only droplets have formed, as far as `speckle` says.
KERNEL real4 mist_of(real3 condensation, real4 misted, float3 glow, float fringe, float veil, float speckle) {
    real level = min(condensation.y * 1.6f, 1.0f);
    real misting =
        clamp(level * 2.6f - 0.8f * speckle * misted.w, 0.0f, 1.0f) * mix((1.1f - veil) * speckle, 1.0f, level);
    // Red and blue meet the edge of the mist at different places.
    real split = 2.4f * fringe * max(0.6f - level, 0.0f) * (0.25f - level);
    real4 colour = real4(clamp(misted.x + split, 0.0f, 1.0f), misted.y, clamp(misted.z - split, 0.0f, 1.0f), 1.0f) *
                   (veil * misting);
    if (anywhere(condensation.z > 0.0f)) colour = mix(colour, real4(real3(glow), 1.0f), condensation.z);
    return colour;
}

struct Drop {
    real height;  // 1 - d^2, for a drop on its own
    real per_sum;
    real radius;  // pixels
    real boldness;
};

KERNEL Drop drop_at(real3 water) {
    Drop drop;
    // The cube root, within 0.01 where it matters, in a third of the steps that pow() takes.
    real root = sqrt(sqrt(min(water.x, 4.0f)));
    drop.height = root * (0.488f + root * (0.707f - 0.195f * root));
    drop.per_sum = 1.0f / max(water.x, 1e-6f);
    drop.radius = water.y * drop.per_sum;
    drop.boldness = water.z * drop.per_sum;
    return drop;
}

// From the drop's top, in radii: the surface's normal, seen from the front. `rise` is the water's, across two pixels.
KERNEL real2 slope_of(Drop drop, real2 rise) {
    real2 slope = rise * (drop.radius * drop.per_sum * (-1.0f / (12.0f * drop_share * drop_share)) * drop.height);
    // Where drops overlap, the water between their tops lies flat.
    real steepest = clamp((1.0f - drop.height) * (1.0f / (1.0f - shore)), 0.13f, 1.0f);
    return slope * sqrt(steepest / max(dot(slope, slope), steepest));
}

// A highlight of this specular power, as a spot with the same width. One narrower than a pixel is widened and dimmed.
KERNEL real glint(real2 slope, real2 toward, float power, real radius) {
    real2 aside = slope - toward;
    real resolved = radius * radius / (radius * radius + 0.5f * power);
    real spot = max(1.0f - dot(aside, aside) * (resolved * (0.5f * power)), 0.0f);
    return spot * spot * resolved;
}

struct DropOptics {
    float2 refraction;  // along each axis, in fractions of the frame
    float meniscus;
    float highlights;
    float3 ink;
    float3 sky;
    float crescent;  // the sky's strength
    float sparkle;   // makes the light crisper, so that it shows in small drops
};

// A drop is a wide lens that turns the view upside down: the dark street above, and the open sky as a bright crescent
// below.
KERNEL real3 through_drop(Drop drop, real2 slope, real2 uv, real3 ground, real3 behind, real3 ink, Table lens,
                          DropOptics optics) {
    float sparkle = optics.sparkle;
    real squared = dot(slope, slope);
    real2 aside = slope * optics.refraction * (0.7f + 0.3f * squared);
    real4 seen = fetch(lens, (real2(uv.x, 0.315f + 0.3f * uv.y) - aside) * extent(lens));
    real facing = slope.y + 0.25f * slope.x;

    // The skyline is uneven, and differs from drop to drop.
    real wave = fract(0.796f * slope.x + 5.89f * uv.x) - 0.5f;
    real skyline = facing + 0.45f * slope.x * slope.x + wave * (1.6f * abs(wave) - 0.8f);
    real low = smoothstep(-0.5f, 0.75f, facing);
    real crescent = 0.05f + 0.25f * low + 0.68f * smoothstep(0.27f, 0.55f, skyline - 0.08f * sparkle);
    real rim = optics.meniscus * smoothstep(0.5f, 1.0f, squared) * (1.0f - 0.8f * low) * drop.boldness;
    real shine =
        (1.2f + 0.8f * sparkle) * glint(slope, real2(-0.38f, -0.5f), 65.0f, drop.radius * (1.0f + 0.4f * sparkle)) +
        0.35f * glint(slope, real2(0.45f, 0.55f), 35.0f, drop.radius);

    real3 colour = mix(real3(seen.y, seen.z, seen.w), ink, seen.x);
    // What lies straight behind shows too, so a lamp fills it with light.
    colour =
        mix(colour, behind, clamp(6.0f * (behind.y - colour.y), 0.0f, 1.0f) * clamp(0.45f + 0.6f * facing, 0.0f, 1.0f));
    colour = mix(colour, real3(optics.sky), crescent * optics.crescent);
    // The frost round a drop veils it, and a small one the most.
    colour = mix(ground * (0.97f + 0.14f * facing), colour, drop.boldness * drop.boldness) * (1.0f - rim);
    return min(mix(colour, real3(1.0f), min(shine * optics.highlights, 1.0f)), 1.0f);
}

// Most of the glass has only mist, and never reads the clear pane. `sums` is the water again. The panes begin at
// the pixel `left`, `top`.
SHADE real4 wet_over(Cell cell, SPARSE real3 condensation, SPARSE real3 water, SPARSE real trail, Cross sums,
                     Table misted_pane, Table clear_pane, Table inked, int left, int top, Table lens, DropOptics optics,
                     float fringe, float veil, float speckle, Table tints, float4 tinted_area) {
    real4 misted = nearby(misted_pane, cell, -left, -top);
    real4 colour = mist_of(condensation, misted, optics.sky, fringe, veil, speckle);
    mask is_wet = water.x > 0.0033f;
    if (anywhere(is_wet || condensation.x > 0.1f || trail > 0.0f)) {
        real4 clear = nearby(clear_pane, cell, -left, -top);
        real3 ink = tinted(real3(optics.ink), tint_at(tints, tinted_area, cell.place));
        real4 glass = real4(xyz(clear) + ink * nearby(inked, cell, -left, -top).x, 1.0f);
        real thaw = smoothstep(0.1f, 0.6f, condensation.x);
        real track = clamp(trail * 5.0f - 0.6f * misted.w, 0.0f, 1.0f) * min(0.2f + 0.6f * trail, 0.6f);
        real cleared = max(clear.w * clamp(thaw * 1.6f - 0.6f * misted.w, 0.0f, 1.0f), track * (veil * veil));
        colour = mix(colour, glass, cleared);
        if (anywhere(is_wet)) {
            Drop drop = drop_at(water);
            real present = smoothstep(0.16f, 0.3f, drop.height);
            real shadow = present * min(drop.height * (0.2f / shore), 0.2f) * smoothstep(0.6f, 1.0f, drop.boldness);
            colour = mix(colour, glass, shadow);
            real inland = (drop.height - shore) * drop.radius * (0.5f / (drop_share * drop_share));  // pixels
            real cover = present * clamp(inland + 0.5f, 0.0f, 1.0f);
            if (anywhere(cover > 0.0f)) {
                real2 rise = real2(sums.east - sums.west, sums.south - sums.north);
                real3 ground = mix(xyz(misted), xyz(glass), 0.8f * cleared);
                real3 lit = through_drop(drop, slope_of(drop, rise), cell.uv, ground, xyz(glass), ink, lens, optics);
                colour = mix(colour, real4(lit, 1.0f), cover * mix(veil, 1.0f, drop.boldness));
            }
        }
    }
    return colour;
}
