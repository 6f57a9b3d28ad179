// The water on the glass. Each drop is a spot added into one layer, and the water is where their sum is high enough, so
// that drops which touch run together. The layer holds that sum, and the sums of radius and boldness weighted by it.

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

SCATTER Disc grow_letters(real4 form, real4 fate, Table weather, float2 canvas, float pixel, float swell,
                          float per_size) {
    real wetness = lookup(weather, xy(form) / canvas).x;
    // Until the frost under them thaws, they are as pale as mist; and the least of them stay so.
    real boldness = mix(0.45f, 1.0f, smoothstep(0.08f, 0.42f, wetness)) * min(0.5f + form.z * per_size, 1.0f);
    return bead_at(form, fate, wetness, 1.0f + swell * smoothstep(0.35f, 0.9f, wetness), boldness, pixel);
}

// Drips sweep it away, and the finest of it barely stands out from the frost. A `residue` of -1 leaves none on dry
// glass.
SCATTER Disc grow_mist(real4 form, real4 fate, Table weather, Table trails, float2 canvas, float pixel, float boldness,
                       float residue) {
    real2 uv = xy(form) / canvas;
    real swept = smoothstep(0.0f, 0.15f, fetch(trails, uv * extent(trails)).x);
    real4 placed = real4(xyz(form), max(form.w, form.w * residue));
    return bead_at(placed, fate, lookup(weather, uv).y, (1.0f - swept) * min(8.0f * boldness, 1.0f),
                   min(boldness * (0.12f + form.z * min(130.0f, 0.14f / pixel)), 0.92f), pixel);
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
