// The map of a text's surroundings.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

// Makes Surroundings::map. `ends` are the left, top, right and bottom of the area in which matter has room.
SHADE real4 surroundings_map(Cell cell, real depth, CUBIC real among, float4 ends, float4 box, float per_margin,
                             float per_height, uint key) {
    real2 spare = min(cell.place - xy(ends), real2(zw(ends)) - cell.place) * per_height;
    real room = smoothstep(0.02f, 0.5f, spare.x) * smoothstep(0.02f, 0.5f, spare.y);
    real chance = 0.5f + 0.95f * fractal_noise(cell.place * (2.4f * per_height), 3, key);
    return real4(depth, among, room * near_box(cell.place, box, per_margin), clamp(chance, 0.0f, 1.0f));
}
