// One tick of the grid. steer() bends the pattern's flow by the pointer and the ripples, and copy_cells() has each cell
// copy the one upstream of it. vortex.hpp explains the terms.
#include "effects/toolkit/clip.glsl"
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

struct Course {
    real4 step;   // the cells that a glyph moves this tick (x, y), the figure's ink (z), and the wake's share (w)
    real4 swell;  // the ripples' push in canvas units (x, y), their light (z), and how fast the ink must heal (w)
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

// `lens` is from look_through, and covers `area`. `per_unit` is the cells to a canvas unit, and `per_radius` the cells
// to a radius. `pace` is the pattern's seconds to a tick. Each of `ripples` is a centre, a radius and a strength, and
// `ripple_push` is in canvas units a tick.
//
// Ink that is only carried by the flow soon blurs, so the well, the wake and the ripples also bend the figure itself,
// by moving the place at which it is `seen`.
SHADE Course steer(Table lens, Table ripples, Cell cell, float4 area, float2 per_unit, float2 per_radius, float pace,
                   float2 pointer, Wake wake, Well well, int ripple_count, float ripple_width, float ripple_push,
                   float2 centre, Camera camera) {
    real4 here = nearby(lens, cell, 0, 0);
    real2 slope = real2(nearby(lens, cell, 1, 0).z - nearby(lens, cell, -1, 0).z,
                        nearby(lens, cell, 0, 1).z - nearby(lens, cell, 0, -1).z) *
                  (per_radius * 0.5f);
    // A stream function is infinitely steep at a pole, so its slope is limited to keep glyphs from leaping.
    real2 flow = velocity_on_screen(xy(here), (cell.place - centre) * (per_unit / per_radius), camera);
    real2 move = (flow + across(slope) / max(length(slope), 1.0f)) * (per_radius * pace);

    real2 from_pointer = cell.place - pointer;
    real away = length(from_pointer) + 0.001f;
    real bearing = turns_of(from_pointer);
    real depth = well.radius / (away * away + well.radius * well.radius);
    move -= from_pointer * per_unit * (2.0f * well.pull * depth);
    real sunk = well.strength * well.radius * depth;

    // The wake's share is a Gaussian with a flat top, within which the pattern has no effect at all.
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

    // The well draws streaks that fall into it. The wake draws an empty eye, in a ring of arms that turn with its
    // swirl.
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
    real3 cells;  // a random number from 0 to 1 that picks the glyph, the ink, and how much the cell is part of a word
    real3 aura;   // the ripples' light, how much the field is hushed, and how solid the letters' body is
};

// Two fronts cross the words' box, and the cells between them show the words. The first front takes cells from the
// field, and the second lets them go.
struct Words {
    float4 box;
    float margin;      // how far beyond the box the fronts act
    float4 drain;      // the patterns' centre, and the cells a tick in x and y by which it draws in loose letters
    float forming;     // how far the first front has come, 0 to 1
    float dissolving;  // how far the second front has come
    float direction;   // 1 if the fronts start from the left, and -1 from the right
    int from_middle;   // 1 for a title, which forms from its middle and dissolves from its ends
    float lit_held;    // 1 if a cell is lit while it is held. All are lit just before they are let go
    float lit_taken;   // 1 if it is lit as it is taken
    float bend;        // how much ripples bend the words
    float setting;     // the share of a front's travel by which the body lags behind the lit cells; 0 for no body
    float fading;      // how much a cell that has been let go fades in a tick
};

// How the field dims round the words: widely and gently, and then close round each letter.
struct Hush {
    float wide;
    float close;
    float reach;  // how far the wide part reaches from the line along the middle of the words
    float halo_gain;
    float deepening;  // the most that the hush may grow in a tick
};

// Rounding to the nearest cell would freeze whatever moves less than half a cell in a tick. So all cells add the same
// offset `tie` and round down. It covers 0 to 1 evenly over the ticks, so any speed is right on average, and neighbours
// move together. `letters` is the words' coverage over the whole canvas, and `halo` is a blurred copy of it.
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
    // Cells that the words have let go are swept round faster than the field, and drawn toward its centre.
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
