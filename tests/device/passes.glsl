// Kernels that do little of their own, so that what shows is the device's work.
#include "kernel/geometry.glsl"

SHADE real take_one(real value) { return value; }
SHADE real2 take_two(real2 value) { return value; }
SHADE real3 take_three(real3 value) { return value; }
SHADE real4 take_four(real4 value) { return value; }
SHADE real4 take_cubic(CUBIC real4 value) { return value; }
SHADE real4 take_sparse(SPARSE real4 value) { return value; }

SHADE real4 fill(float4 colour) { return real4(colour); }
SHADE real4 place_of_cell(Cell cell) { return real4(cell.index.x, cell.index.y, cell.uv.x, cell.uv.y); }
SHADE real4 place_in_area(Cell cell, float2 span) { return real4(cell.place, cell.uv * span); }
SHADE real4 read_by_place(Table table, Cell cell, float4 area) { return lookup(table, uv_in(area, cell.place)); }
SHADE real number_of_cell(Cell cell) { return to_real(cell.number); }

SHADE real4 scaled(real4 value, float gain) { return value * gain; }
SHADE real4 multiplied(real4 a, real4 b) { return a * b; }
SHADE real4 tinted(real4 tint, real first, real second) { return tint * (first + second); }
SHADE real4 tinted_sparsely(real4 tint, SPARSE real first, SPARSE real second) { return tint * (first + second); }

struct Outputs {
    real one;
    real2 two;
    real3 three;
    real4 four;
};

SHADE Outputs share_out(real4 value) {
    Outputs outputs;
    outputs.one = value.w;
    outputs.two = zw(value);
    outputs.three = xyz(value);
    outputs.four = 1.0f - value;
    return outputs;
}

struct Uniforms {
    real4 first;
    real4 second;
    real4 third;
};

// The vectors straddle the fours in which gl packs words.
SHADE Uniforms echo_uniforms(float a, float4 b, int c, float3 d, uint e, float2 f) {
    Uniforms uniforms;
    uniforms.first = real4(a, b.x, b.y, b.z);
    uniforms.second = real4(b.w, float(c), d.x, d.y);
    uniforms.third = real4(d.z, float(e % 1000u), f.x, f.y);
    return uniforms;
}

struct Settings {
    float4 b;
    int c;
    float3 d;
    uint e;
};

KERNEL real4 middle_of(Settings settings) { return real4(settings.b.w, float(settings.c), settings.d.x, settings.d.y); }

// The struct has an odd number of words, and lies between a plain uniform and a field.
SHADE Uniforms echo_struct(float a, Settings settings, real2 f, Settings more) {
    Uniforms uniforms;
    uniforms.first = real4(a, settings.b.x, settings.b.y, settings.b.z);
    uniforms.second = middle_of(settings) + middle_of(more);
    uniforms.third = real4(settings.d.z, float(settings.e % 1000u), f.x, f.y);
    return uniforms;
}

struct Neighbours {
    real here;
    real4 around;
};

SHADE Neighbours read_cross(Cross cells) {
    Neighbours neighbours;
    neighbours.here = cells.here;
    neighbours.around = real4(cells.west, cells.east, cells.north, cells.south);
    return neighbours;
}

SHADE real4 read_nearby(Table table, Cell cell, int dx, int dy) { return nearby(table, cell, dx, dy); }
SHADE real4 read_lookup(Table table, real2 uv) { return lookup(table, uv); }
SHADE real4 read_fetch(Table table, real2 index) { return fetch(table, index); }
SHADE real4 read_ramp(Table table, real place) { return ramp(table, place); }
SHADE real4 read_entry(Table table, int x, int y) { return real4(entry(table, x, y)); }
SHADE real2 read_extent(Table table) { return real2(extent(table)); }
SHADE real read_first_channel(Table table, real2 uv) { return lookup(table, uv).x; }

// `shape` is x, y and radius.
SCATTER Disc draw_discs(real4 shape, real4 colour) {
    Disc disc;
    disc.centre = xy(shape);
    disc.radius = shape.z;
    disc.colour = colour;
    return disc;
}

SCATTER Streak draw_streaks(real4 ends, real4 colour, float radius) {
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    streak.radius = radius;
    streak.colour = colour;
    return streak;
}

// `lean` is how far the top edge falls, and how far the left edge moves to the right.
SCATTER Sprite draw_sprites(real4 box, real4 source, real4 colour, float2 lean) {
    Sprite sprite;
    sprite.corner = xy(box);
    sprite.across = real2(box.z, lean.x);
    sprite.down = real2(lean.y, box.w);
    sprite.source = source;
    sprite.colour = colour;
    return sprite;
}

// Each instance marks the unit square at its own index.
SCATTER Sprite draw_instances(Cell cell, real smooth_value, Table table) {
    Sprite sprite;
    sprite.corner = cell.index;
    sprite.across = real2(1.0f, 0.0f);
    sprite.down = real2(0.0f, 1.0f);
    sprite.source = real4(0.0f, 0.0f, 1.0f, 1.0f);
    sprite.colour = real4(to_real(cell.number), cell.uv.y, smooth_value, nearby(table, cell, 1, 0).x);
    return sprite;
}

// Breaks the promise of SPARSE, so it shows where a device has skipped.
SHADE real one_unless_skipped(SPARSE real value) { return value + 1.0f; }

// Breaks the rule of anywhere(), so it is 1 in as many cells as the device has lanes.
SHADE real first_lanes(Cell cell) { return anywhere(cell.index.x < 0.5f) ? 1.0f : 0.0f; }
