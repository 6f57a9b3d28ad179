// How much is left of each part of the letters, which follows from the wear of the particles that live there.
#include "effects/dissolution/air.glsl"

// Adds each sampled particle's wear and heat to the grid at its home. The first channel is the weight to divide by.
SCATTER Disc draw_wear(Cell cell, Table homes, Table heats, Table wears, float burn_time, Sampling by) {
    real2 index = sampled_index(cell, by);
    real worn = min(fetch(wears, index).x * (1.0f / burn_time), burnt_through);
    Disc disc;
    disc.centre = xy(fetch(homes, index));
    disc.radius = by.radius;
    disc.colour = real4(1.0f, worn, fetch(heats, index).x, 0.0f) * sampled_weight(index, wears, by);
    return disc;
}

// The wear in burn times, and the heat. A place that no particle lives near takes the mean of the whole word.
SHADE real2 mean_wear(real3 sums, Table total) {
    real3 all_told = real3(xyz(entry(total, 0, 0)));
    real3 both = sums + all_told * (0.002f / (all_told.x + 1e-6f));
    return real2(both.y, both.z) / (both.x + 1e-6f);
}

// A place counts as empty this many burn times after it has burnt through. Until then the noise of the crumbling edge
// may still show some of it.
const float long_gone = 0.22f;

struct Burning {
    float burn_time;
    float release;
    float further;  // burn times of wear that a former word has had since its particles left it
    float arrived;
    float outside;  // the depth in the map beyond which no pixel of a letter lies
    float metal;
    float2 corner;  // the top left of the text's bounds
    float per_width;
    float sheen;   // the angle of the cycle in which a band of light crosses the word
    float2 drift;  // of the shimmer on its faces
    uint key;
};

// The state of the letters on the cells of their map:
//   x  the burn times for which a place will still last, plus `long_gone`
//   y  0 where it is untouched, and 1 where the burning has reached it
//   z  0 where it is cold, and 1 where it is hot
//   w  how brightly its face is lit, about 1
// All are zero where a letter is long gone or far away, so that such places cost nothing to draw.
SHADE real4 burn_letters(Cell cell, real3 map, real2 wear, real2 progress, Burning by) {
    real arrival = drawn_in(progress.x, by.arrived);
    real entering = entrance_wear(arrival, by.burn_time) * (1.0f / by.burn_time);
    real worn = max(wear.x + by.further, leaving_wear(progress.y, by.burn_time) * (1.0f / by.burn_time));
    real touched =
        max(smoothstep(0.0f, 0.2f + 0.35f * map.x, worn), smoothstep(0.0f, 0.19f + 0.12f * map.x, 1.0f - arrival));
    mask enters = progress.x < 0.9999f;
    mask in_title = enters || progress.y > 0.0f;
    real hot = select(in_title, real(1.0f), smoothstep(0.1f * by.release, 1.2f * by.release, wear.y));

    real2 within = (cell.place - by.corner) * by.per_width;
    real band = 0.5f + 0.5f * cos(4.4f * (within.x + 0.55f * within.y) - by.sheen);
    band *= band;
    band *= band;
    real shimmer = 0.055f * simplex(within * real2(7.0f, 11.0f) + by.drift, by.key).value;
    real soft = 1.06f - 0.2f * map.z + 0.1f * band;
    real polished = 1.02f - 0.42f * smoothstep(0.05f, 0.8f, map.z - 0.25f * band) +
                    0.2f * smoothstep(0.7f, 1.0f, map.z) + 0.04f * band + 0.1f * band * band * band;
    real lasts = mix(0.88f + 0.12f * map.x, map.x, hot) - select(enters, max(entering, worn), worn) + long_gone;
    return select(lasts > 0.0f && map.y > by.outside,
                  real4(lasts, touched, hot, mix(soft, polished, by.metal) + shimmer), real4(0.0f));
}
