// The water on the glass. Each drop is a spot added into one layer, and the water is where their sum is high enough, so
// that drops which touch run together. The layer holds that sum, and the sums of radius and boldness weighted by it.
#include "kernel/geometry.glsl"

// A drop ends at this share of its spot's radius, where 1 - d^2 is `shore`.
const float drop_share = 0.8f;
const float shore = 0.36f;

KERNEL real4 water_of(real radius, real boldness, float pixel) {
    return real4(1.0f, radius * (1.0f / pixel), boldness, 0.0f) * step(0.3f * pixel, radius);
}

// `form` and `fate` are the two halves of a Bead.
KERNEL Disc bead_at(real4 form, real4 fate, real wetness, real size, real boldness, float pixel) {
    real fullness = clamp((wetness - form.w) * 5.0f, 0.0f, 1.0f);
    real swallowed = smoothstep(0.0f, 0.06f, wetness - fate.z);
    real radius = size * form.z * sqrt(fullness * (2.0f - fullness)) * (1.0f - swallowed * swallowed);
    Disc drop;
    drop.centre = xy(form) + xy(fate) * swallowed;
    drop.radius = radius * (1.0f / drop_share);
    drop.colour = water_of(radius, boldness, pixel) * fate.w;
    return drop;
}

SCATTER Disc grow_letters(real4 form, real4 fate, Table weather, float2 canvas, float pixel, float swell) {
    real wetness = lookup(weather, xy(form) / canvas).x;
    return bead_at(form, fate, wetness, 1.0f + swell * smoothstep(0.35f, 0.9f, wetness), real(1.0f), pixel);
}

// Drips sweep it away, and the finest of it barely stands out from the frost. A `residue` of -1 leaves none on dry glass.
SCATTER Disc grow_mist(real4 form, real4 fate, Table weather, Table trails, float2 canvas, float pixel, float boldness,
                       float residue) {
    real2 uv = xy(form) / canvas;
    real swept = smoothstep(0.0f, 0.15f, fetch(trails, uv * extent(trails)).x);
    real4 placed = real4(xyz(form), max(form.w, form.w * residue));
    return bead_at(placed, fate, lookup(weather, uv).x, (1.0f - swept) * min(8.0f * boldness, 1.0f),
                   boldness * min(0.2f + 110.0f * form.z, 1.0f), pixel);
}

// `ends` and `neck` are the two parts of a Bridge. It reaches out from one bead, and closes within a moment.
SCATTER Streak join_beads(real4 ends, real2 neck, Table weather, float2 canvas, float pixel, float merging) {
    real wetness = lookup(weather, xy(ends) / canvas).x;
    real closed = smoothstep(0.0f, 0.1f, wetness - 0.4f - 0.4f * neck.y / max(merging, 0.01f)) * step(neck.y, merging);
    Streak bridge;
    bridge.tail = xy(ends);
    bridge.head = mix(xy(ends), zw(ends), closed);
    bridge.radius = neck.x * (1.0f / drop_share);
    bridge.colour = water_of(neck.x, real(1.0f), pixel) * (0.9f * closed);
    return bridge;
}

// `ends` and `brush` are the two parts of a Run.
SCATTER Streak run_water(real4 ends, real2 brush, float pixel) {
    Streak run;
    run.tail = xy(ends);
    run.head = zw(ends);
    run.radius = brush.x * (1.0f / drop_share);
    run.colour = water_of(brush.x, brush.y, pixel);
    return run;
}

SCATTER Streak run_trail(real4 ends, real2 brush) {
    Streak run;
    run.tail = xy(ends);
    run.head = zw(ends);
    run.radius = brush.x;
    run.colour = real4(brush.y, 0.0f, 0.0f, 1.0f);
    return run;
}

// On the coarse grid: the wetness, and the breath's halo. An overlay has neither beyond `reach` of the text.
SHADE real2 gather_weather(Cell cell, real wetness, float2 canvas, float4 text, float reach, float4 breath, float sigma,
                           float halo) {
    real2 place = cell.uv * canvas;
    real near = smoothstep(1.0f, 0.2f, distance_to_box(place, text) * (1.0f / reach));
    return real2(max(wetness - 0.015f, 0.0f), halo * swept_gaussian(place, breath, sigma)) * near;
}

struct Drop {
    real cover;    // of this pixel
    real shadow;   // just outside it
    real2 slope;   // from its top, in radii: the surface's normal, seen from the front
    real radius;   // pixels
    real boldness;
};

KERNEL Drop drop_at(real3 water, real2 gradient) {
    real per_sum = 1.0f / max(water.x, 1e-6f);
    real height = pow(max(water.x, 1e-6f), 0.333333f);  // 1 - d^2, for a drop on its own
    Drop drop;
    drop.radius = water.y * per_sum;
    drop.boldness = water.z * per_sum;
    real present = smoothstep(0.02f, 0.25f, height);
    drop.cover = present * clamp((height - shore) * drop.radius * (0.5f / (drop_share * drop_share)) + 0.5f, 0.0f, 1.0f);
    drop.shadow = present * min(height * (1.0f / shore), 1.0f);
    real2 slope = gradient * (drop.radius * height * per_sum * (-1.0f / (6.0f * drop_share * drop_share)));
    // Where drops overlap, the water between their tops lies flat.
    real steepest = clamp((1.0f - height) * (1.0f / (1.0f - shore)), 0.13f, 1.0f);
    drop.slope = slope * sqrt(steepest / max(dot(slope, slope), steepest));
    return drop;
}

// x^35 and x^65 would glint on a dome as steep as a hemisphere; these are those spots, widened to a pixel at least.
KERNEL real glint(real2 slope, real2 toward, float power, real pixel) {
    real2 aside = slope - toward;
    real spread = 2.0f / power + pixel * pixel;
    real spot = max(1.0f - dot(aside, aside) / spread, 0.0f);
    return spot * spot * (2.0f / power) / spread;
}

// A drop is a wide lens that turns the view upside down: the dark street above, and the sky as a pale crescent below.
// `optics` is the fringe, the meniscus and the highlights.
KERNEL real3 through_drop(Drop drop, real2 uv, real3 ground, Table lens, float2 bend, float3 optics, float3 ink,
                          float3 frost) {
    real squared = dot(drop.slope, drop.slope);
    real2 aside = drop.slope * bend * (0.55f + 0.45f * squared);
    real4 seen = fetch(lens, (uv - aside) * extent(lens));
    real red = fetch(lens, (uv - aside * (1.0f - 0.15f * optics.x)) * extent(lens)).x;
    // A lens gathers a lamp to a spark.
    real lamp = smoothstep(0.55f, 0.95f, red);
    real3 colour = real3(red, seen.y, seen.z) * (1.0f + 0.3f * lamp);
    colour = mix(colour, real3(ink), seen.w * drop.boldness * drop.boldness * (1.0f - lamp * min(3.0f * squared, 0.9f)));

    real facing = drop.slope.y + 0.3f * drop.slope.x;
    real low = smoothstep(0.0f, 0.75f, facing);
    real rim = smoothstep(0.5f, 0.95f, squared);
    real crescent = low * smoothstep(0.25f, 0.75f, squared);
    colour = mix(colour, real3(frost) * 1.05f, low * (0.74f * crescent + 0.06f) * mix(0.55f, 1.0f, smoothstep(2.0f, 12.0f, drop.radius)));
    // Fine drops lie among the frost, and scatter its light.
    colour = mix(ground * (1.0f + 0.45f * crescent), colour, drop.boldness * mix(0.6f, 1.0f, drop.boldness));
    colour *= 1.0f - optics.y * rim * (1.0f - 0.85f * low) * (0.1f + 0.9f * drop.boldness);

    real pixel = 1.0f / max(drop.radius, 0.5f);
    real shine = 1.7f * glint(drop.slope, real2(-0.38f, -0.5f), 65.0f, pixel) +
                 0.35f * glint(drop.slope, real2(0.45f, 0.55f), 35.0f, pixel);
    return min(mix(colour, real3(1.0f), min(shine * optics.z, 1.0f)), 1.0f);
}

// `step` is the pixels across which the water's slope is measured. `veil` is the most that mist covers.
SHADE real4 photograph(Cell cell, SPARSE CUBIC real2 weather, SPARSE real3 water, SPARSE real trail, Table sums,
                       real4 misted, real4 clear, Table lens, int stride, float2 bend, float3 optics, float3 ink,
                       float3 frost, float3 glow, float clearing, float veil) {
    real wetness = weather.x;
    real misting = min(wetness * 3.0f, 1.0f);
    misting = misting * (2.0f - misting);
    // Red and blue meet the edge of the mist at different places.
    real fringe = 0.3f * optics.x * misting * (1.0f - misting) * (0.5f - misting);
    real4 colour = real4(xyz(misted) + real3(fringe, 0.0f, -fringe), 1.0f) * (veil * misting);
    colour = mix(colour, real4(real3(glow), 1.0f), weather.y);

    real thaw = smoothstep(0.1f, 0.6f, wetness);
    real thawed = clamp((thaw * clearing - clear.w) * 4.0f + 0.5f * thaw, 0.0f, 1.0f);
    real track = smoothstep(0.03f, 0.3f, trail * (1.3f - 0.9f * clear.w)) * min(0.35f + trail, 1.0f);
    real cleared = max(misted.w * mix(0.5f * thaw, 1.0f, thawed), 0.52f * track);
    colour = mix(colour, real4(xyz(clear), 1.0f), cleared);

    if (anywhere(water.x > 0.0f)) {
        real2 gradient = real2(nearby(sums, cell, stride, 0).x - nearby(sums, cell, -stride, 0).x,
                               nearby(sums, cell, 0, stride).x - nearby(sums, cell, 0, -stride).x);
        Drop drop = drop_at(water, gradient * (0.5f / float(stride)));
        real3 ground = mix(xyz(misted), xyz(clear), 0.7f * cleared);
        real3 lit = through_drop(drop, cell.uv, ground, lens, bend, optics, ink, frost);
        colour = mix(colour, real4(xyz(clear), 1.0f), 0.3f * drop.shadow * drop.boldness * drop.boldness);
        colour = mix(colour, real4(lit, 1.0f), drop.cover * mix(veil, 1.0f, drop.boldness));
    }
    return colour;
}
