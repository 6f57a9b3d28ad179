// The shape of the water's surface, and what is seen through it.
#include "effects/toolkit/light.glsl"
#include "effects/vapor/water.glsl"

// The share of the letters' glow that rain and mist have.
const float stray_share = 0.2f;

struct Surface {
    real inland;  // pixels from the water's edge, and negative outside it
    real2 slope;  // the normal, seen from the front: zero where the water is flat, and of length 1 at its edge
    real radius;  // of its curve, in pixels
    real boldness;
    real pooled;  // 1 in the pool of a letter, and 0 in a drop
};

// The surface of the drops. `water` is the layer that water.glsl draws, and `sums` is its first channel with the
// neighbouring cells.
KERNEL Surface drops_at(real3 water, Cross sums) {
    // A spot's weight is (1 - d^2)^3, so for a lone drop the cube root of the sum is 1 - d^2. This approximates that
    // root, within 0.01 where it matters, in a third of pow()'s steps.
    real root = sqrt(sqrt(min(water.x, 4.0f)));
    real height = root * (0.488f + root * (0.707f - 0.195f * root));
    real per_sum = 1.0f / max(water.x, 1e-6f);

    Surface drop;
    drop.radius = water.y * per_sum;
    drop.boldness = water.z * per_sum;
    drop.pooled = real(0.0f);
    // A spot says nothing of distances beyond its own rim, so they count as far.
    real beyond = max(1.0f - 3.6f * height, 0.0f);
    drop.inland = (height - shore) * drop.radius * (0.5f / (drop_share * drop_share)) - 30.0f * beyond * beyond;
    real2 rise = real2(sums.east - sums.west, sums.south - sums.north);
    real2 slope = rise * (drop.radius * per_sum * (-1.0f / (12.0f * drop_share * drop_share)) * height);
    // Where drops overlap, the water between their tops lies flat.
    real steepest = clamp((1.0f - height) * (1.0f / (1.0f - shore)), 0.13f, 1.0f);
    drop.slope = slope * sqrt(steepest / max(dot(slope, slope), steepest));
    return drop;
}

// A highlight of this specular power, as a spot with the same width. One narrower than a pixel is widened and dimmed.
KERNEL real glint(real2 slope, real2 toward, float power, real radius) {
    real2 aside = slope - toward;
    real resolved = radius * radius / (radius * radius + 0.5f * power);
    real spot = max(1.0f - dot(aside, aside) * (resolved * (0.5f * power)), 0.0f);
    return spot * spot * resolved;
}

struct Optics {
    float2 refraction;  // along each axis, in fractions of the frame
    float meniscus;
    float highlights;
    float3 ink;
    float3 sky;
    float crescent;  // the strength of the sky's reflection at the foot of a drop
    float glow;
    float sheen;  // of the cool light in a letter, whatever lies behind it
    float3 warm;  // the linear light of lamps that are out of sight
    float3 cool;
    float sparkle;  // how much the water brightens the lamps that are seen through it
    float relief;   // how strongly the ink is shaded by the water's slope
    float hollow;
};

// Only lamps that have been brightened show the steps between cells, and need a bilinear sample.
KERNEL real4 sampled(Table table, real2 uv, Optics optics) {
    return optics.glow > 0.0f ? lookup(table, uv) : fetch(table, uv * extent(table));
}

// Curved water is a wide lens that turns the view upside down. This returns the colour seen, and in alpha the share of
// it that the ink replaces.
KERNEL real4 refracted(real2 slope, real2 uv, Table lens, Optics optics) {
    real2 aside = slope * optics.refraction * (0.6f + 0.4f * dot(slope, slope));
    real4 seen = sampled(lens, real2(0.15f + 0.7f * uv.x, 0.33f + 0.3f * uv.y) - aside, optics);
    return real4(seen.y, seen.z, seen.w, seen.x);
}

// Multiplies a dark colour by `gain`, and a light one by less, so that it keeps its hue and stays within white.
KERNEL real3 brightened(real3 colour, real gain) { return colour * (gain / (1.0f + largest(colour) * (gain - 1.0f))); }

KERNEL real3 with_light(real3 colour, real3 light) { return sqrt(1.0f - (1.0f - colour * colour) * exp(-light)); }

// Water that is lit brightens the view in it, and its lamps the most. It also gathers lamps that are out of sight: cool
// light where it faces up, and a warm caustic along its lower side. `share` is 1 for a letter, and less for a stray
// drop.
KERNEL real3 with_glow(real3 seen, real2 slope, real share, Optics optics) {
    real facing = 0.8f * slope.y + 0.6f * slope.x;
    real squared = dot(slope, slope);
    real3 view = brightened(seen, 1.0f + optics.glow * optics.glow * (0.4f + 0.7f * share));
    real caustic = smoothstep(0.22f, 0.62f, facing) * smoothstep(0.85f, 0.5f, squared);
    real sheen = (0.25f + smoothstep(0.25f, -0.45f, facing)) * smoothstep(0.7f, 0.35f, squared);
    real3 lamps = real3(optics.warm) * (3.0f * caustic * caustic) + real3(optics.cool) * (optics.sheen * sheen) +
                  view * view * (optics.sparkle * largest(seen));
    return with_light(view, lamps * (optics.glow * share));
}

// At a grazing angle water mirrors the lamps that are out of sight, which draws a fine line round it.
KERNEL real3 with_lit_edge(real3 colour, real2 slope, real strength, Optics optics) {
    real3 lamps =
        mix(real3(optics.cool), real3(optics.warm), smoothstep(-0.3f, 0.6f, slope.y + 0.5f * slope.x)) + 0.15f;
    // They lie along one diagonal, so the line fades out round a curve.
    real toward = 0.6f * slope.x + 0.8f * slope.y;
    return with_light(colour, lamps * (toward * toward * 2.0f * optics.glow * optics.glow * strength *
                                       smoothstep(0.58f, 0.95f, dot(slope, slope))));
}

// Coloured water is darker at its head, and gathers light at its foot. Water that is only lit by its ink is also darker
// and bluer in its middle, by `hollow`.
KERNEL real3 inked(real3 ink, real2 slope, Optics optics) {
    real facing = 0.85f * slope.y + 0.5f * slope.x;
    real squared = dot(slope, slope);
    real3 colour = ink * (1.0f + optics.relief * (facing - 0.3f * squared));
    if (optics.hollow > 0.0f) {
        real middle = smoothstep(0.42f, 0.12f, facing) * smoothstep(0.8f, 0.45f, squared);
        colour *= 1.0f - real3(1.3f, 1.0f, 0.7f) * (optics.hollow * middle);
    }
    return min(colour, 1.0f);
}

// Adds to what is `seen` through the water all that its surface reflects: a dark rim, the open sky as a crescent at its
// foot, and two lights in the room. `ground` is the glass round it.
KERNEL real3 with_reflections(real3 seen, Surface water, real3 ground, Optics optics) {
    real2 slope = water.slope;
    real squared = dot(slope, slope);
    real facing = slope.y + 0.35f * slope.x;
    real crescent = smoothstep(0.2f, 0.75f, facing) * smoothstep(1.05f, 0.7f, squared);
    real rim = optics.meniscus * smoothstep(0.35f, 1.0f, squared) * water.boldness *
               (0.75f - 0.2f * water.pooled - 0.45f * facing);
    real shine = 1.8f * glint(slope, real2(-0.38f, -0.5f), 65.0f, water.radius) +
                 0.5f * glint(slope, real2(0.45f, 0.55f), 35.0f, water.radius);
    if (anywhere(water.pooled > 0.0f)) {
        // The first light is long, and so it draws a line along a stroke.
        real narrowness = water.radius / (0.11f * water.radius + 1.3f);
        real line = max(1.0f - abs(squared - 0.4f) * narrowness, 0.0f);
        shine += 0.3f * water.pooled * narrowness * line * line *
                 smoothstep(0.3f, 0.65f, -0.75f * slope.x - 0.66f * slope.y);
    }

    real3 colour = mix(seen, real3(optics.sky), crescent * optics.crescent);
    // The frost round a drop veils it, and a small one the most.
    colour = mix(ground * (0.97f + 0.14f * facing), colour, water.boldness * water.boldness) * (1.0f - rim);
    return min(mix(colour, real3(1.0f), min(shine * optics.highlights * water.boldness, 1.0f)), 1.0f);
}

// How much of the frost a drip's trail has cleared. As the trail fades, places of a high `order` close over first.
KERNEL real cleared_by(real trail, real order) {
    return clamp(trail * 9.0f - 0.2f - 0.5f * order, 0.0f, 1.0f) * min(0.3f + 1.0f * trail, 0.85f);
}

// What a trail shows. It is wet, and so it gathers a little light.
KERNEL real4 through_trail(real3 view, Optics optics) {
    return real4(brightened(view, real(1.35f + 0.5f * optics.glow)), 1.0f);
}

// Rain is baked over the frost: the trails that it has left, and its drops.
SHADE real4 rain_over(Cell cell, SPARSE real3 water, SPARSE real trail, Cross sums, real4 background, real3 street,
                      real4 frost, Table lens, float2 per_canvas, Optics optics) {
    real3 seen = xyz(background) + street * (1.0f - background.w);
    real4 colour = through_trail(seen, optics) * cleared_by(trail, real(0.5f));
    Surface drop = drops_at(water, sums);
    real cover = clamp(drop.inland + 0.5f, 0.0f, 1.0f);
    if (anywhere(cover > 0.0f)) {
        real3 through = with_glow(xyz(refracted(drop.slope, cell.place * per_canvas, lens, optics)), drop.slope,
                                  real(stray_share), optics);
        real3 ground = sqrt(mix(xyz(frost), seen * seen, frost.w));
        colour = mix(colour, real4(with_reflections(through, drop, ground, optics), 1.0f), cover);
    }
    return colour;
}
