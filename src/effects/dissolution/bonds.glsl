// How particles and threads are tied to the letters. In a lattice of threads each column is one thread, whose first row
// lets go first. Four neighbouring threads make a ribbon.
#include "effects/dissolution/motion.glsl"

const float ribbon_threads = 4.0f;
const float unreeling_time = 0.95f;  // seconds from a thread's first node letting go to its last

// A letter burns from its edges and its top. `shape.x` is the distance inside the outline, in half stroke widths, and
// `shape.y` runs from 0 at the top of the line of text to 1 at its foot. The result is the share of `burn_time` that
// each place lasts, followed by those two values.
SHADE real3 letter_map(Cell cell, real2 shape, float2 corner, float per_em, uint key) {
    real patches = fractal_noise((cell.place - corner) * (4.2f * per_em), 3, key);
    real lasts = 0.17f + 0.36f * clamp(shape.x, 0.0f, 1.1f) + 0.42f * shape.y + 0.3f * patches;
    return real3(clamp(min(lasts, 0.42f + 0.45f * lasts), 0.19f, 1.0f), shape.x, shape.y);
}

// The depth of a particle or a thread in the air, which selects its eddies (see air_at). `rank` runs from 0 at the left
// of the word to 1 at the right. Neighbours have similar depths, so that they fly together.
KERNEL real depth_of(real rank, real chance) { return 0.6f * sin(23.0f * rank) + 0.65f * (chance - 0.5f); }

KERNEL real4 ribbon_traits(Cell cell, uint key) {
    return random4(hashed(to_bits(cell.index.x * (1.0f / ribbon_threads)) + key));
}

// The position of a thread across its ribbon, from -1/2 to 1/2.
KERNEL real across_ribbon(Cell cell) { return to_real(to_bits(cell.index.x) & 3u) * (1.0f / 3.0f) - 0.5f; }

KERNEL real thread_depth(Cell cell, uint key) {
    real4 traits = ribbon_traits(cell, key);
    return depth_of(cell.uv.x, traits.x) + (0.2f + 0.4f * traits.y) * across_ribbon(cell);
}

// The home of the particle that a ribbon starts from.
KERNEL real2 root_of(Cell cell, Table homes, float count, float ribbons, real chance) {
    real number = floor((floor(cell.index.x * (1.0f / ribbon_threads)) + chance) * (count / ribbons));
    real row = floor(number / extent(homes).x);
    return xy(fetch(homes, real2(number - row * extent(homes).x, row)));
}

SHADE real3 particle_bonds(Cell cell, real2 home, Table map, float4 area, uint key) {
    return real3(lookup(map, uv_in(area, home)).x, 0.0f, depth_of(cell.uv.y, random1(hashed(cell.number + key))));
}

struct Planted {
    real2 home;
    real3 bond;
};

// A thread's homes run from its root toward the part of the letter that lasts longest, so that it seems to be drawn
// out of the burning edge. `stroke` is the usual width of the letters' strokes.
SHADE Planted plant_threads(Cell cell, Table homes, float count, float ribbons, Table map, float4 area, float stroke,
                            float scale, uint key) {
    real4 traits = ribbon_traits(cell, key);
    real2 root = root_of(cell, homes, count, ribbons, traits.z);
    real2 end = root;
    real2 right = real2(0.15f * stroke, 0.0f);
    for (int leg = 0; leg < 8; ++leg) {
        real2 slope =
            real2(lookup(map, uv_in(area, end + right)).x - lookup(map, uv_in(area, end - right)).x,
                  lookup(map, uv_in(area, end + curl(right))).x - lookup(map, uv_in(area, end - curl(right))).x);
        end += slope * (0.1f * stroke / (length(slope) + 0.02f));
    }
    real along = cell.uv.y;
    real turn = 6.2832f * traits.w + 2.5f * along;
    real width = min(real(0.03f * scale), 0.8f * stroke) * (0.4f + traits.y) * (1.0f - 0.6f * along);
    Planted planted;
    planted.home = mix(root, end, along * (2.0f - along)) + real2(cos(turn), sin(turn)) * (width * across_ribbon(cell));
    planted.bond =
        real3(0.85f * lookup(map, uv_in(area, root)).x - 0.15f, unreeling_time * along, thread_depth(cell, key));
    return planted;
}

// When the text is laid out again, nodes that are at home move with their homes, and the rest fly on.
SHADE real4 follow_homes(real4 motion, real2 former, real2 home, Flow flow) {
    return real4(xy(motion) + (home - former) * (1.0f - away_from(former, xy(motion), flow)), zw(motion));
}

SHADE real4 at_home(real2 home) { return real4(home, 0.0f, 0.0f); }

// The wear of a particle whose bond changes from `former` to that of another word. It keeps its age, and so its colour,
// but counts as at least burnt through, so that the new word starts with nothing in place.
SHADE real unbind(real wear, real3 former, real3 bond, float burn_time) {
    return max(wear + (bond.x - former.x) * burn_time, burnt_through * burn_time);
}

// A wisp starts from the last ink that lies beyond its root in the direction of the threads, which is up or down.
// `stride` is a fortieth of the text's height, and is negative for threads that pour.
SHADE real2 wisp_roots(Cell cell, Table homes, float count, float ribbons, Table map, float4 area, float stride,
                       uint key) {
    real2 root = root_of(cell, homes, count, ribbons, ribbon_traits(cell, key).z);
    real2 top = root;
    for (int leg = 1; leg < 40; ++leg) {
        real2 place = root - real2(0.0f, stride * float(leg));
        top = select(lookup(map, uv_in(area, place)).y > 0.2f, place, top);
    }
    return top;
}
