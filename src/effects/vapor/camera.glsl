// The look: mist over the dry pane, and then clearings and drops over that.
#include "effects/vapor/water.glsl"
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

// How readily the glass mists, 0 to 1: in patches all over a `window`, and in an overlay only round the words. `haze`
// is the text, blurred.
ON_CPU SHADE real cloud_round(Cell cell, real haze, Table densest, float window, float2 span, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.uv * span, 3, key);
    real level = max(haze * (0.55f / max(entry(densest, 0, 0).x, 1e-6f)), 0.66f * window);
    return clamp(level * billow - 0.015f, 0.0f, 1.0f);
}

// On the coarse grid: the wetness near letters and zero elsewhere, the wetness of the mist, and the breath's halo.
// A beat's `puff` whitens all that is wet.
ON_CPU SHADE real3 gather_weather(Cell cell, real wetness, real letters, real cloud, float2 canvas, float4 breath,
                                  float sigma, float halo, float puff) {
    real wet = max(wetness - 0.025f, 0.0f);
    real glow = halo * swept_gaussian(cell.uv * canvas, breath, sigma);
    glow = max(glow, puff * wet * wet);
    return real3(wet * step(2e-4f, letters), wet * cloud, glow * min(1.6f * cloud, 1.0f));
}

// `veil` is the most that mist covers. At its edge only droplets have formed, as far as `speckle` says.
SHADE real4 mist_over(SPARSE real3 weather, real4 misted, float3 glow, float fringe, float veil, float speckle) {
    real level = min(weather.y * 1.6f, 1.0f);
    real misting =
        clamp(level * 2.6f - 0.8f * speckle * misted.w, 0.0f, 1.0f) * mix((1.1f - veil) * speckle, 1.0f, level);
    // Red and blue meet the edge of the mist at different places.
    real split = fringe * max(0.6f - level, 0.0f) * (0.25f - level);
    real4 colour = real4(clamp(xyz(misted) + real3(split, 0.0f, -split), 0.0f, 1.0f), 1.0f) * (veil * misting);
    return mix(colour, real4(real3(glow), 1.0f), weather.z);
}

struct Drop {
    real cover;   // of this pixel
    real shadow;  // just outside it
    real2 slope;  // from its top, in radii: the surface's normal, seen from the front
    real radius;  // pixels
    real boldness;
};

KERNEL Drop drop_at(real3 water, real2 gradient) {
    real per_sum = 1.0f / max(water.x, 1e-6f);
    real height = pow(max(water.x, 1e-6f), 0.333333f);  // 1 - d^2, for a drop on its own
    Drop drop;
    drop.radius = water.y * per_sum;
    drop.boldness = water.z * per_sum;
    real present = smoothstep(0.15f, 0.3f, height);
    drop.cover =
        present * clamp((height - shore) * drop.radius * (0.5f / (drop_share * drop_share)) + 0.5f, 0.0f, 1.0f);
    drop.shadow = present * min(height * (1.0f / shore), 1.0f);
    real2 slope = gradient * (drop.radius * height * per_sum * (-1.0f / (6.0f * drop_share * drop_share)));
    // Where drops overlap, the water between their tops lies flat.
    real steepest = clamp((1.0f - height) * (1.0f / (1.0f - shore)), 0.13f, 1.0f);
    drop.slope = slope * sqrt(steepest / max(dot(slope, slope), steepest));
    return drop;
}

// A highlight of this specular power, as a spot with the same width. One narrower than a pixel is widened and dimmed.
KERNEL real glint(real2 slope, real2 toward, float power, real pixel) {
    real2 aside = slope - toward;
    real sharpness = 1.0f / (2.0f / power + pixel * pixel);
    real spot = max(1.0f - dot(aside, aside) * sharpness, 0.0f);
    return spot * spot * sharpness * (2.0f / power);
}

// A drop is a wide lens that turns the view upside down: the dark street above, and the open sky as a bright crescent
// below. `optics` is the fringe, the meniscus and the highlights; `sky` is its colour and strength.
KERNEL real3 through_drop(Drop drop, real2 uv, real3 ground, real3 behind, Table lens, float2 bend, float3 optics,
                          float3 ink, float4 sky) {
    real squared = dot(drop.slope, drop.slope);
    real2 aside = drop.slope * bend * (0.7f + 0.3f * squared);
    real2 middle = real2(uv.x, mix(uv.y, 0.45f, 0.7f));
    real4 seen = fetch(lens, (middle - aside) * extent(lens));
    real red = fetch(lens, (middle - aside * (1.0f - 0.06f * optics.x)) * extent(lens)).x;
    real facing = drop.slope.y + 0.25f * drop.slope.x;
    real3 colour = mix(real3(red, seen.y, seen.z), real3(ink), seen.w);
    // What lies straight behind shows too, so a lamp fills it with light.
    colour =
        mix(colour, behind, clamp(6.0f * (behind.y - colour.y), 0.0f, 1.0f) * clamp(0.45f + 0.6f * facing, 0.0f, 1.0f));

    // The skyline is uneven, and differs from drop to drop.
    real skyline = facing + 0.45f * drop.slope.x * drop.slope.x + 0.1f * sin(5.0f * drop.slope.x + 37.0f * uv.x);
    real low = smoothstep(-0.5f, 0.75f, facing);
    real crescent = 0.05f + 0.25f * low + 0.68f * smoothstep(0.27f, 0.55f, skyline);
    colour = mix(colour, real3(xyz(sky)), crescent * sky.w);
    // The frost round a drop veils it, and a small one the most.
    colour = mix(ground * (0.97f + 0.14f * facing), colour, drop.boldness * drop.boldness);
    colour *= 1.0f - optics.y * smoothstep(0.5f, 1.0f, squared) * (1.0f - 0.8f * low) * drop.boldness;

    real pixel = 1.0f / max(drop.radius, 0.5f);
    real shine = 1.2f * glint(drop.slope, real2(-0.38f, -0.5f), 65.0f, pixel) +
                 0.35f * glint(drop.slope, real2(0.45f, 0.55f), 35.0f, pixel);
    return min(mix(colour, real3(1.0f), min(shine * optics.z, 1.0f)), 1.0f);
}

// `sums` is the water again, and `stride` the pixels across which its slope is measured.
SHADE real4 wet_over(Cell cell, SPARSE real letter_wetness, SPARSE real3 water, SPARSE real trail, Table sums,
                     real4 misted, real4 clear, Table lens, int stride, float2 bend, float3 optics, float3 ink,
                     float4 sky, float veil) {
    real thaw = smoothstep(0.1f, 0.6f, letter_wetness);
    real track = clamp(trail * 5.0f - 0.6f * misted.w, 0.0f, 1.0f) * min(0.2f + 0.6f * trail, 0.6f);
    real cleared = max(clear.w * clamp(thaw * 1.6f - 0.6f * misted.w, 0.0f, 1.0f), track * veil * veil);
    real4 colour = real4(xyz(clear), 1.0f) * cleared;

    if (anywhere(water.x > 0.0033f)) {
        real2 gradient = real2(nearby(sums, cell, stride, 0).x - nearby(sums, cell, -stride, 0).x,
                               nearby(sums, cell, 0, stride).x - nearby(sums, cell, 0, -stride).x);
        Drop drop = drop_at(water, gradient * (0.5f / float(stride)));
        colour = mix(colour, real4(xyz(clear), 1.0f), 0.2f * drop.shadow * smoothstep(0.6f, 1.0f, drop.boldness));
        if (anywhere(drop.cover > 0.0f)) {
            real3 ground = mix(xyz(misted), xyz(clear), 0.8f * cleared);
            real3 lit = through_drop(drop, cell.uv, ground, xyz(clear), lens, bend, optics, ink, sky);
            colour = mix(colour, real4(lit, 1.0f), drop.cover * mix(veil, 1.0f, drop.boldness));
        }
    }
    return colour;
}
