// The heat in the letters, and how far they have formed or burnt away. `birth` is a cell's distance from the point
// where its letter is struck, from 0 to 1.
#include "kernel/geometry.glsl"

// `first`, `second` and `finger` are the heat sources of two bolts and the pointer. Each is a position (x and y), a
// temperature (z), and a reach in letter heights (w).
struct Heating {
    float conduction;
    float kept;
    float4 first;
    float4 second;
    float4 finger;
    float per_height;
    float at_once;  // the heat of letters that had no entrance
};

// A letter forms behind a front that spreads from where it is struck. This is how far that front has passed a cell, and
// is negative ahead of it. The bolt lands when the entrance's progress, `arrived`, is 0.1.
KERNEL real past_front(real arrived, real birth) {
    return sqrt(max(arrived - 0.1f, 0.0f) * 2.2f) - birth - step(arrived, 0.1f);
}

KERNEL real heat_from(float4 source, real2 place, float per_height) {
    return source.z * max(1.0f - length(place - xy(source)) * (per_height * 0.7f / source.w), 0.0f);
}

SHADE real conducted(Cell cell, Cross heat, real birth, real2 progress, Heating heating) {
    real spread = heat.here + heating.conduction * (heat.west + heat.east + heat.north + heat.south - 4.0f * heat.here);
    real entering = step(0.0f, past_front(progress.x, birth)) * step(progress.x, 0.7f);
    real own = max(max(entering, heating.at_once) * (1.2f - 0.6f * birth), smoothstep(0.0f, 0.2f, progress.y) * 0.95f);
    real struck = max(max(heat_from(heating.first, cell.place, heating.per_height),
                          heat_from(heating.second, cell.place, heating.per_height)),
                      heat_from(heating.finger, cell.place, heating.per_height));
    return max(spread * heating.kept, max(own, struck));
}

// Returns a value that is positive where the metal has formed and not yet burnt away, and zero on either front (x), and
// the metal's heat (y).
SHADE real2 letter_state(real4 map, CUBIC real birth, real2 progress, CUBIC real heat, float pulse) {
    real ragged = 0.3f * (map.w - 0.5f);
    real formed = past_front(progress.x, birth + ragged * min(birth * 4.0f, 1.0f)) * step(0.1f, progress.x);
    real left = birth * 0.7f + ragged + 0.6f - progress.y * 1.5f;
    return real2(min(formed, left), heat + 0.3f * pulse * max(1.1f - heat, 0.0f));
}

SHADE real2 scar_light(real2 state, real depth, float veins) {
    real hot = state.y * state.y;
    return real2(0.0f, (0.45f * veins * hot * hot + 4.0f * smoothstep(0.12f, 0.0f, state.x)) *
                           smoothstep(-0.03f, 0.02f, depth) * smoothstep(0.0f, 0.05f, state.x));
}
