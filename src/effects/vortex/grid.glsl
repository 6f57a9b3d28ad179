// One tick of the grid: the modifiers bend the pattern's answer, and each cell copies the one that it then names.
#include "effects/vortex/patterns/tools.glsl"
#include "kernel/geometry.glsl"

struct Course {
    real4 step;   // the cells that a glyph moves this tick in x and y, the figure's ink, and the wake's share
    real4 swell;  // how far the ripples push, in canvas units, their light, and how fast the ink must heal
};

// `lens` is from look_through. `per_radius` turns radii into cells, and `pace` is the pattern's seconds to a tick.
// `wake` is its strength, sigma, radians a tick and phase; `well` its pull a tick, radius, strength and phase. Each of
// `ripples` is a centre, a radius and a strength, and `ripple` is their width and their push a tick.
//
// Ink that is only carried turns to mud, so each modifier also bends the figure, by moving where it is `seen`.
SHADE Course steer(Table lens, Table ripples, Cell cell, float2 canvas, float2 per_radius, float pace, float2 pointer,
                   float4 wake, float4 well, int ripple_count, float2 ripple) {
    real4 here = nearby(lens, cell, 0, 0);
    real2 slope = real2(nearby(lens, cell, 1, 0).z - nearby(lens, cell, -1, 0).z,
                        nearby(lens, cell, 0, 1).z - nearby(lens, cell, 0, -1).z) *
                  (per_radius * 0.5f);
    // A stream function is steep without limit at a pole, and no glyph should leap.
    real2 move = (xy(here) + across(slope) / max(length(slope), 1.0f)) * (per_radius * pace);

    real2 place = cell.uv * canvas;
    float2 per_unit = extent(lens) / canvas;
    real2 from_pointer = place - pointer;
    real away = length(from_pointer) + 0.001f;
    real bearing = turns_of(from_pointer);
    real depth = well.y / (away * away + well.y * well.y);
    move -= from_pointer * per_unit * (2.0f * well.x * depth);
    real sunk = well.z * well.y * depth;

    // Flat in the middle, where the pattern has no say at all.
    real sigmas = away / wake.y;
    real calm = wake.x * min(1.4f * exp(-0.5f * sigmas * sigmas), 1.0f);
    move = mix(move, across(from_pointer) * per_unit * wake.z, calm);
    real2 seen = place + from_pointer * (2.5f * sunk - 0.6f * calm) - across(from_pointer) * (1.3f * calm);

    real2 push = real2(0.0f, 0.0f);
    real light = 0.0f;
    real stirred = calm + 6.0f * sunk;
    for (int index = 0; index < ripple_count; ++index) {
        float4 ring = entry(ripples, index, 0);
        real2 outward = place - xy(ring);
        real far = length(outward) + 0.001f;
        real ahead = (far - ring.z) / ripple.x;
        real envelope = ring.w * exp(-0.5f * ahead * ahead);
        push += outward * (envelope * sine(0.3f * ahead) / far);
        light += envelope * wave(0.4f * ahead);
        stirred += 3.0f * envelope;
    }
    real ink = lookup(lens, (seen - push * (11.0f * ripple.y)) / canvas).w;

    // Streaks fall into the well, and the wake is an empty eye in a wall of arms that its swirl keeps.
    if (well.z > 0.0f) {
        real streak = fract(3.0f * away + well.w + dice(floor(14.0f * bearing + 0.5f), 4.0f));
        ink = mix(ink, lines(14.0f * bearing, 0.27f) * (1.3f - streak), rise(0.08f, 0.3f, sunk));
    }
    real wall = band(sigmas - 1.15f, 0.55f) * (0.15f + saw(3.0f * (bearing - wake.w) + 1.5f * sigmas));
    ink = mix(ink, min(wall, 1.0f), rise(0.1f, 0.45f, calm));

    Course course;
    course.step = real4(move + push * per_unit * ripple.y, real2(min(ink, 1.0f), calm));
    course.swell = real4(push * (4.0f * ripple.y), real2(light + 0.6f * wall * calm, 0.5f * min(stirred, 1.0f)));
    return course;
}

struct Cells {
    real3 cells;  // a lot from 0 to 1 that picks the glyph, the ink, and how much of it is the words'
    real2 aura;   // the ripples' light, and how far the field is hushed
};

// Rounding to the nearest cell would freeze whatever moves less than half of one. All cells round by the same `tie`
// instead, which sweeps 0 to 1 evenly over the ticks: any speed is then right on average, and neighbours move together.
//
// The words are `letters`, with a blurred copy in `halo`, within `box`. They hold the cells between two fronts that
// cross the box, `fronts.x` taking and `fronts.y` letting go; `fronts.z` is 1 from the left, or -1. A cell is `lit`
// while it is held, and always just before it is let go. `hush` is for the box and for the halo, then the box's
// soft edge and the halo's gain, and `hushing` is how fast it may deepen. `words` is how far ripples bend them,
// whether a cell is also lit as it is taken, and how fast one that is let go fades. A title is taken `from_middle`, and
// let go from its ends.
SHADE Cells copy_cells(Table cells, real2 aura, real4 course, real4 swell, Table letters, real halo, Cell cell,
                       float2 canvas, float2 tie, uint key, float reroll, float heal, float4 box, float3 fronts,
                       float lit, float3 words, float4 hush, float hushing, int from_middle) {
    real2 source = floor(cell.index - xy(course) + tie);
    real3 copied = xyz(fetch(cells, source));
    real2 luck = random2(hashed(cell.number + key));
    mask fresh = luck.x < reroll || source.x < 0.0f || source.y < 0.0f || source.x >= extent(cells).x ||
                 source.y >= extent(cells).y;
    real ink = select(fresh, course.z, mix(copied.y, course.z, max(real(heal), swell.w)));

    real2 place = cell.uv * canvas;
    real along = clamp(0.5f + (place.x - box.x - 0.5f * box.z) * (fronts.z / box.z), 0.0f, 1.0f);
    real outward = abs(2.0f * along - 1.0f);
    real lot = 0.01f + 0.38f * dice(cell.index.x, cell.index.y);
    real turn = lot + 0.6f * (from_middle > 0 ? outward : along);
    real last_turn = lot + 0.6f * (from_middle > 0 ? 1.0f - outward : along);
    mask held = turn < fronts.x && last_turn > fronts.y && course.w < 0.35f + 0.3f * luck.y;
    real taken = words.y * rise(0.5f, 0.3f, fronts.x - turn) * rise(1.0f, 0.85f, real(fronts.x));
    real letter = max(max(real(lit), taken),
                      1.6f * rise(0.12f + 0.2f * words.y, 0.0f, last_turn - fronts.y) * min(9.0f * fronts.y, 1.0f)) *
                  lookup(letters, cell.uv - xy(swell) * words.x / canvas).x;
    real word = select(held, min(letter, 1.0f), select(fresh, real(0.0f), max(copied.z - words.z, 0.0f)));

    real quiet = 1.0f - (1.0f - hush.x * rise(hush.z, 0.0f, distance_to_box(place, box))) *
                            (1.0f - hush.y * min(halo * hush.w, 1.0f));

    Cells next;
    next.cells = real3(select(fresh, luck.y, copied.x), select(ink < 0.001f, real(0.0f), ink), word);
    next.aura = real2(swell.z, aura.y + clamp(quiet - aura.y, -0.02f, hushing));
    return next;
}
