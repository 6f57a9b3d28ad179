// One tick of the grid: the modifiers bend the pattern's answer, and each cell copies the one that it then names.
#include "effects/toolkit/clip.glsl"
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

struct Course {
    real4 step;   // the cells that a glyph moves this tick in x and y, the figure's ink, and the wake's share
    real4 swell;  // how far the ripples push, in canvas units, their light, and how fast the ink must heal
};

struct Wake {
    float strength;
    float sigma;
    float swirl;  // radians a tick
    float phase;
};

struct Well {
    float strength;
    float radius;
    float pull;  // canvas units a tick
    float phase;
};

// `lens` is from look_through, and covers `area`. `per_unit` turns canvas units into cells, and `per_radius` radii.
// `pace` is the pattern's seconds to a tick. Each of `ripples` is a centre, a radius and a strength, and `ripple_push`
// is in canvas units a tick.
//
// Ink that is only carried turns to mud, so each modifier also bends the figure, by moving where it is `seen`.
SHADE Course steer(Table lens, Table ripples, Cell cell, float4 area, float2 per_unit, float2 per_radius, float pace,
                   float2 pointer, Wake wake, Well well, int ripple_count, float ripple_width, float ripple_push,
                   float2 centre, Camera camera) {
    real4 here = nearby(lens, cell, 0, 0);
    real2 slope = real2(nearby(lens, cell, 1, 0).z - nearby(lens, cell, -1, 0).z,
                        nearby(lens, cell, 0, 1).z - nearby(lens, cell, 0, -1).z) *
                  (per_radius * 0.5f);
    // A stream function is steep without limit at a pole, and no glyph should leap.
    real2 flow = velocity_on_screen(xy(here), (cell.place - centre) * (per_unit / per_radius), camera);
    real2 move = (flow + across(slope) / max(length(slope), 1.0f)) * (per_radius * pace);

    real2 from_pointer = cell.place - pointer;
    real away = length(from_pointer) + 0.001f;
    real bearing = turns_of(from_pointer);
    real depth = well.radius / (away * away + well.radius * well.radius);
    move -= from_pointer * per_unit * (2.0f * well.pull * depth);
    real sunk = well.strength * well.radius * depth;

    // Flat in the middle, where the pattern has no say at all.
    real sigmas = away / wake.sigma;
    real calm = wake.strength * min(1.4f * exp(-0.5f * sigmas * sigmas), 1.0f);
    move = mix(move, across(from_pointer) * per_unit * wake.swirl, calm);
    real2 seen = cell.place + from_pointer * (2.5f * sunk - 0.6f * calm) - across(from_pointer) * (1.3f * calm);

    real2 push = real2(0.0f, 0.0f);
    real light = 0.0f;
    real stirred = calm + 6.0f * sunk;
    for (int index = 0; index < ripple_count; ++index) {
        float4 ring = entry(ripples, index, 0);
        real2 outward = cell.place - xy(ring);
        real far = length(outward) + 0.001f;
        real ahead = (far - ring.z) / ripple_width;
        real envelope = ring.w * exp(-0.5f * ahead * ahead);
        push += outward * (envelope * sine(0.3f * ahead) / far);
        light += envelope * wave(0.4f * ahead);
        stirred += 3.0f * envelope;
    }
    real ink = lookup(lens, uv_in(area, seen - push * (11.0f * ripple_push))).w;

    // Streaks fall into the well, and the wake is an empty eye in a wall of arms that its swirl keeps.
    if (well.strength > 0.0f) {
        real streak = fract(3.0f * away + well.phase + dice(floor(14.0f * bearing + 0.5f), 4.0f));
        ink = mix(ink, lines(14.0f * bearing, 0.27f) * (1.3f - streak), rise(0.08f, 0.3f, sunk));
    }
    real wall = band(sigmas - 1.15f, 0.55f) * (0.15f + saw(3.0f * (bearing - wake.phase) + 1.5f * sigmas));
    ink = mix(ink, min(wall, 1.0f), rise(0.1f, 0.45f, calm));

    Course course;
    course.step = real4(move + push * per_unit * ripple_push, real2(min(ink, 1.0f), calm));
    course.swell = real4(push * (4.0f * ripple_push), real2(light + 0.6f * wall * calm, 0.5f * min(stirred, 1.0f)));
    return course;
}

struct Cells {
    real3 cells;  // a lot from 0 to 1 that picks the glyph, the ink, and how much of it is the words'
    real3 aura;   // the ripples' light, how far the field is hushed, and how far the words' body has set
};

// The words hold the cells between two fronts that cross their box: one takes cells, and the other lets them go.
struct Words {
    float4 box;
    float margin;      // round the box, within which the fronts act
    float4 drain;      // the patterns' centre, and the cells a tick that it draws loose letters by, in x and y
    float forming;     // how far the first front has come, 0 to 1
    float dissolving;  // and the second
    float direction;   // 1 from the left, or -1
    int from_middle;   // a title is taken from its middle, and let go from its ends
    float lit_held;    // 1 if a cell is lit while it is held. All are lit just before they are let go
    float lit_taken;   // 1 if it is lit as it is taken
    float bend;        // by ripples
    float setting;     // the share of a front's way for which the body lags behind the lit cells; 0 for no body
    float fading;      // a tick, of a cell that has been let go
};

// How the field dims round the words: widely and gently, and then close round each letter.
struct Hush {
    float wide;
    float close;
    float reach;  // of the wide part, from the line along the middle of the words
    float halo_gain;
    float deepening;  // the most in a tick
};

// Rounding to the nearest cell would freeze whatever moves less than half of one. All cells round by the same `tie`
// instead, which sweeps 0 to 1 evenly over the ticks: any speed is then right on average, and neighbours move together.
// `letters` is the words' coverage over the whole canvas, and `halo` a blurred copy of it.
SHADE Cells copy_cells(Table cells, real3 aura, real4 course, real4 swell, Table letters, real halo, Cell cell,
                       float2 canvas, float2 tie, uint key, float reroll, float heal, Words words, Hush hush) {
    real2 source = floor(cell.index - xy(course) + tie);
    real3 copied = xyz(fetch(cells, source));
    real2 luck = random2(hashed(cell.number + key));
    mask fresh = luck.x < reroll || source.x < 0.0f || source.y < 0.0f || source.x >= extent(cells).x ||
                 source.y >= extent(cells).y;
    real ink = select(fresh, course.z, mix(copied.y, course.z, max(real(heal), swell.w)));

    real along =
        clamp(0.5f + (cell.place.x - words.box.x - 0.5f * words.box.z) * (words.direction / words.box.z), 0.0f, 1.0f);
    real outward = abs(2.0f * along - 1.0f);
    real lot = 0.01f + 0.38f * dice(cell.index.x, cell.index.y);
    real turn = (lot + 0.6f * (words.from_middle > 0 ? outward : along)) * (1.0f - words.setting);
    real last_turn = mix(lot + 0.6f * (words.from_middle > 0 ? 1.0f - outward : along), 1.0f, words.setting * 0.5f);
    mask is_near = distance_to_box(cell.place, words.box) < words.margin;
    mask held = is_near && turn < words.forming && last_turn > words.dissolving && course.w < 0.35f + 0.3f * luck.y;
    real taken = words.lit_taken * rise(0.5f, 0.3f, words.forming - turn) * rise(1.0f, 0.85f, real(words.forming));
    real letter = max(max(real(words.lit_held), taken),
                      1.6f * rise(0.12f + 0.2f * words.lit_taken, 0.0f, last_turn - words.dissolving) *
                          min(9.0f * words.dissolving, 1.0f)) *
                  lookup(letters, (cell.place - xy(swell) * words.bend) / canvas).x;
    // What the words have let go is swept round faster than the field, and drawn into its eye.
    real2 inward = xy(words.drain) - cell.place;
    real2 swept = 2.0f * xy(course) + inward * zw(words.drain) / (length(inward) + 0.15f);
    real loose = max(fetch(cells, floor(cell.index - swept + tie)).z - words.fading, 0.0f);
    real word = select(held, min(letter, 1.0f), select(fresh, real(0.0f), loose));

    // The wake and a ripple's crest melt the body, and leave the cells to show the letter.
    real solid = 0.0f;
    if (words.setting > 0.0f) {
        real stirred = max(2.2f * course.w, 0.9f * words.bend * swell.z) * (0.8f + 1.5f * lot);
        solid = rise(0.55f, 1.0f, (words.forming - turn) / words.setting) *
                rise(0.15f, 0.5f, (last_turn - words.dissolving) / words.setting) * rise(0.8f, 0.4f, stirred);
        solid = select(is_near, solid, real(0.0f));
    }

    // The figure's bright arms reach further into the hush than its dim parts, so the hush has no edge of its own.
    real near = rise(hush.reach, 0.0f, distance_to_spine(cell.place, words.box) * (0.7f + 0.6f * course.z));
    real quiet = 1.0f - (1.0f - hush.wide * near) * (1.0f - hush.close * min(halo * hush.halo_gain, 1.0f));

    Cells next;
    next.cells = real3(select(fresh, luck.y, copied.x), select(ink < 0.001f, real(0.0f), ink), word);
    next.aura = real3(swell.z, aura.y + clamp(quiet - aura.y, -0.02f, hush.deepening), solid);
    return next;
}
