// The look: mist over the dry pane, and then clearings and drops over that.
#include "effects/vapor/water.glsl"
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

// Where an overlay may show mist, 0 to 1: a cloud round the words. `haze` is the text, blurred.
SHADE real cloud_round(Cell cell, real haze, Table densest, float2 span, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.uv * span, 2, key);
    return clamp(haze * billow * (0.55f / max(entry(densest, 0, 0).x, 1e-6f)) - 0.015f, 0.0f, 1.0f);
}

// On the coarse grid: the wetness near letters and zero elsewhere, the wetness of the mist, and the breath's halo.
SHADE real3 gather_weather(Cell cell, real wetness, real letters, real cloud, float2 canvas, float4 breath, float sigma,
                           float halo) {
    real wet = max(wetness - 0.025f, 0.0f);
    real glow = halo * swept_gaussian(cell.uv * canvas, breath, sigma);
    return real3(wet * step(2e-4f, letters), wet * cloud, glow * cloud);
}

// `veil` is the most that mist covers.
SHADE real4 mist_over(SPARSE real3 weather, real3 misted, float3 glow, float fringe, float veil) {
    real misting = min(weather.y * 3.0f, 1.0f);
    misting = misting * (2.0f - misting);
    // Red and blue meet the edge of the mist at different places.
    real split = 0.6f * fringe * misting * (1.0f - misting) * (0.6f - misting);
    real4 colour = real4(clamp(misted + real3(split, 0.0f, -split), 0.0f, 1.0f), 1.0f) * (veil * misting);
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

// A drop is a wide lens that turns the view upside down: the dark street above, and the sky as a pale crescent below.
// `optics` is the fringe, the meniscus and the highlights.
KERNEL real3 through_drop(Drop drop, real2 uv, real3 ground, Table lens, Table sparks, float2 bend, float3 optics,
                          float3 ink, float3 sheen) {
    real squared = dot(drop.slope, drop.slope);
    real2 aside = drop.slope * bend * (0.55f + 0.45f * squared);
    real2 middle = real2(uv.x, mix(uv.y, 0.46f, min(1.6f * squared, 0.8f)));
    real4 seen = fetch(lens, (middle - aside) * extent(lens));
    real4 spark = fetch(sparks, (middle - aside * (1.0f - 0.15f * optics.x)) * extent(lens));
    real facing = drop.slope.y + 0.3f * drop.slope.x;
    // A lens gathers a lamp to a spark.
    real lamp = spark.w * min(0.25f + 3.0f * squared, 1.0f);
    real3 colour = real3(spark.x, seen.y, seen.z) * (1.0f + 0.3f * lamp);
    colour = mix(colour, real3(ink) * (1.0f + 0.45f * facing),
                 seen.w * drop.boldness * drop.boldness * (1.0f - 0.9f * lamp));

    real low = smoothstep(0.0f, 0.75f, facing);
    real rim = smoothstep(0.5f, 0.95f, squared);
    real crescent = low * smoothstep(0.25f, 0.75f, squared);
    real resolved = mix(0.5f, 1.0f, smoothstep(2.0f, 12.0f, drop.radius));
    colour = mix(colour, real3(sheen), low * resolved * (0.68f * crescent + 0.13f));
    // Drops off the text lie among the frost, and mostly show its light.
    real3 milky = ground * (0.9f + 0.3f * facing + 0.1f * crescent);
    colour = mix(milky, colour, max(drop.boldness * drop.boldness * drop.boldness, lamp * drop.boldness));
    colour *= 1.0f - optics.y * rim * (1.0f - 0.8f * low) * (0.1f + 0.9f * drop.boldness);

    real pixel = 1.0f / max(drop.radius, 0.5f);
    real shine = 1.7f * glint(drop.slope, real2(-0.38f, -0.5f), 65.0f, pixel) +
                 0.35f * glint(drop.slope, real2(0.45f, 0.55f), 35.0f, pixel);
    return min(mix(colour, real3(1.0f), min(shine * optics.z, 1.0f)), 1.0f);
}

// `sums` is the water again, and `stride` the pixels across which its slope is measured.
SHADE real4 wet_over(Cell cell, SPARSE real letter_wetness, SPARSE real3 water, SPARSE real trail, Table sums,
                     real4 misted, real4 clear, Table lens, Table sparks, int stride, float2 bend, float3 optics,
                     float3 ink, float3 sheen, float clearing, float veil) {
    real thaw = smoothstep(0.1f, 0.6f, letter_wetness);
    real thawed = clamp((thaw * clearing - clear.w) * 4.0f + 0.5f * thaw, 0.0f, 1.0f);
    real track = smoothstep(0.03f, 0.3f, trail * (1.3f - 0.9f * clear.w)) * min(0.35f + trail, 1.0f);
    real cleared = max(misted.w * mix(0.6f * thaw, 1.0f, thawed), 0.43f * track);
    real4 colour = real4(xyz(clear), 1.0f) * cleared;

    if (anywhere(water.x > 0.003f)) {
        real2 gradient = real2(nearby(sums, cell, stride, 0).x - nearby(sums, cell, -stride, 0).x,
                               nearby(sums, cell, 0, stride).x - nearby(sums, cell, 0, -stride).x);
        Drop drop = drop_at(water, gradient * (0.5f / float(stride)));
        real3 ground = mix(xyz(misted), xyz(clear), 0.8f * cleared);
        real3 lit = through_drop(drop, cell.uv, ground, lens, sparks, bend, optics, ink, sheen);
        colour = mix(colour, real4(xyz(clear), 1.0f), 0.25f * drop.shadow * smoothstep(0.5f, 1.0f, drop.boldness));
        colour = mix(colour, real4(lit, 1.0f), drop.cover * mix(veil, 1.0f, drop.boldness));
    }
    return colour;
}
