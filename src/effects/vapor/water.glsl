// The water on the glass, drawn as metaballs. Each drop is a spot added into one layer, and the water is where their
// sum is high enough, so that drops which touch run together. The layer holds that sum, and the sums of radius and
// boldness weighted by it. Boldness, from 0 to 1, is how clearly a drop stands out from the frost.
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

// A lone drop's edge lies at d = `drop_share` of its spot's radius, and `shore` is the value of 1 - d^2 there.
const float drop_share = 0.8f;
const float shore = 0.36f;

// How the beads of a wet letter run together into one pool of the letter's shape.
struct Pooling {
    float merging;
    float frequency;  // of the patches that pool last
    uint key;
};

// 1 where a letter has no pool, and 0 where its pool is full. `late` is noise at `pooling.frequency`, and is high where
// the pool forms last.
KERNEL real unfilled(real wetness, real late, Pooling pooling) {
    return clamp(1.5f + 0.6f * late - 2.6f * pooling.merging * smoothstep(0.15f, 0.64f, wetness), 0.0f, 1.0f);
}

KERNEL real4 water_of(real radius, real boldness, float pixel) {
    return real4(1.0f, radius * (1.0f / pixel), boldness, 0.0f) * step(0.3f * pixel, radius);
}

// Draws each bead at the size that the wetness gives it. `form` and `fate` are the two halves of a Bead in beads.cpp.
// The letters' beads come first, and then the mist's. The tables cover `area`. A `residue` of 1 leaves a few beads of
// mist on dry glass, and -1 leaves none.
SCATTER Disc grow_beads(Cell cell, real4 form, real4 fate, Table condensation, Table trails, float4 area,
                        float letter_count, Pooling pooling, float pixel, float swell, float per_size, float mist,
                        float residue) {
    mask on_letter = to_real(cell.number) < letter_count;
    real2 uv = uv_in(area, xy(form));
    real4 air = lookup(condensation, uv);
    real wetness = select(on_letter, air.x, air.y);
    // Drips sweep the mist away. A pool absorbs the beads under it, except those that are marked never to be swallowed.
    real size = (1.0f - smoothstep(0.0f, 0.15f, lookup(trails, uv).x)) * min(8.0f * mist, 1.0f);
    if (anywhere(on_letter)) {
        real apart = unfilled(wetness, simplex(xy(form) * pooling.frequency, pooling.key).value, pooling);
        real kept = select(fate.z > 2.5f, real(1.0f), smoothstep(0.15f, 0.55f, apart));
        size = select(on_letter, kept * (1.0f + swell * smoothstep(0.35f, 0.9f, wetness)), size);
    }
    // A letter's beads are as pale as the mist's until the frost under them thaws. The smallest beads of both stay
    // pale.
    real boldness =
        select(on_letter, mix(0.45f, 1.0f, smoothstep(0.08f, 0.42f, wetness)) * min(0.5f + form.z * per_size, 1.0f),
               min(mist * (0.3f + form.z * min(130.0f, 0.14f / pixel)), 0.92f));

    real fullness = clamp((wetness - max(form.w, form.w * residue)) * 5.0f, 0.0f, 1.0f);
    real swallowed = smoothstep(0.0f, 0.06f, wetness - fate.z);
    real radius = size * form.z * sqrt(fullness * (2.0f - fullness)) * (1.0f - swallowed * swallowed);
    Disc drop;
    drop.centre = xy(form) + xy(fate) * swallowed;
    drop.radius = radius * (1.0f / drop_share);
    drop.colour = water_of(radius, boldness, pixel) * fate.w;
    return drop;
}

// `ends` and `brush` are the two halves of a DripPiece.
SCATTER Streak drip_water(real4 ends, real4 brush, float pixel) {
    Streak run;
    run.radius = brush.z * (1.0f / drop_share);
    // Each end is drawn back until its spot has half its weight at the joint, so that two pieces meet without a lump.
    real2 along = zw(ends) - xy(ends);
    real2 inset = along * min(0.43f * run.radius * inversesqrt(dot(along, along) + 1e-12f), 0.5f);
    run.tail = xy(ends) + inset;
    run.head = zw(ends) - inset;
    run.colour = water_of(brush.z, brush.w, pixel);
    return run;
}

SCATTER Streak drip_trail(real4 ends, real2 brush) {
    Streak run;
    run.tail = xy(ends);
    run.head = zw(ends);
    run.radius = brush.x;
    run.colour = real4(brush.y, 0.0f, 0.0f, 1.0f) * step(1e-4f, brush.y);
    return run;
}
