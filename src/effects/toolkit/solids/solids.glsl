// Pieces as sprites, the sides of solid letters, and their shadows.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

struct Lamp {
    float4 area;  // the area that the fields of silhouettes cover
    float floor_y;
    float2 cast_by;
    float per_height;
    float depth;
    float strength;
};

// Draws a piece into one layer of Surfaces: 0 for relief, 1 for colour or 2 for traits.
SCATTER Sprite cutout(real4 top_edge, real2 down, real4 source, real4 colour, real4 traits, int layer) {
    Sprite sprite;
    sprite.corner = xy(top_edge);
    sprite.across = zw(top_edge);
    sprite.down = down;
    sprite.source = source;
    sprite.colour = real4(traits.w);
    if (layer == 1) sprite.colour = colour;
    if (layer == 2) sprite.colour = real4(xyz(traits), 1.0f) * traits.w;
    return sprite;
}

// Extrudes a picture by stacking copies of it behind each other. Each copy is `stride` pixels further right, three
// fifths of that further up, and darker by the factor `darkening`.
KERNEL real4 stacked(Table picture, Cell cell, int copies, int stride, float darkening) {
    real4 sum = real4(0.0f);
    float light = 1.0f;
    for (int copy = 0; copy < copies && anywhere(sum.w != 1.0f); ++copy) {
        real4 next = nearby(picture, cell, -copy * stride, (3 * copy * stride + 2) / 5);
        if (anywhere(next.w > 0.0f)) sum += real4(xyz(next) * light, next.w) * (1.0f - sum.w);
        light *= darkening;
    }
    return sum;
}

SHADE real4 extruded(Table picture, Cell cell, int copies, int stride, float darkening) {
    return stacked(picture, cell, copies, stride, darkening);
}

// Lays the faces over their sides. `rough` is the strength of a grain on the sides, and 1 / a letter's height.
SHADE real4 show_solid(Cell cell, real4 front, Table side, int copies, int stride, float darkening, float2 rough,
                       float4 box, float per_margin) {
    real4 behind = real4(0.0f);
    if (anywhere(front.w < 1.0f)) behind = stacked(side, cell, copies, stride, darkening) * (1.0f - front.w);
    if (rough.x > 0.0f && anywhere(behind.w > 0.0f)) {
        real2 place = cell.place * rough.y;
        real grain = simplex(place * real2(14.0f, 24.0f), 1u).value + simplex(place * 60.0f, 2u).value;
        behind = real4(xyz(behind) * (1.0f + rough.x * (0.5f * grain - 1.0f)), behind.w);
    }
    real4 colour = front + behind;
    if (per_margin > 0.0f) colour = colour * near_box(cell.place, box, per_margin);
    return colour;
}

SHADE real silhouette(Cell cell, Table front, float2 canvas, float4 written) {
    return select(distance_to_box(cell.place, written) < 0.0f, lookup(front, cell.place / real2(canvas)).w, real(0.0f));
}

// A cast shadow softens as it leaves its letter, and the floor is also darker close round whatever stands on it.
SHADE real on_floor(Cell cell, Table sharp, Table soft, Lamp lamp) {
    real back = lamp.floor_y - cell.place.y;
    real cast_sum = 0.0f;
    for (int slice = 0; slice < 7; ++slice) {
        real2 behind = real2(1.0f, 0.6f) * (lamp.depth * float(slice) / 6.0f);
        real up = (back - behind.y) / -lamp.cast_by.y;
        real2 uv = uv_in(lamp.area, real2(cell.place.x - behind.x - up * lamp.cast_by.x,
                                          lamp.floor_y - max(up, 0.02f / lamp.per_height)));
        real tall = up * lamp.per_height;
        cast_sum += 0.36f * lookup(soft, uv).x * smoothstep(-0.15f, 0.05f, tall) * smoothstep(1.9f, 0.2f, tall);
    }
    real off = (back - clamp(back, 0.0f, 0.6f * lamp.depth)) * lamp.per_height;
    real2 foot = real2(cell.place.x - clamp(back / 0.6f, 0.0f, lamp.depth), lamp.floor_y - 0.035f / lamp.per_height);
    real contact = lookup(sharp, uv_in(lamp.area, foot)).x * smoothstep(0.035f, 0.0f, abs(off)) +
                   lookup(soft, uv_in(lamp.area, foot)).x * 0.6f * smoothstep(0.2f, 0.0f, abs(off));
    return lamp.strength * (1.0f - (0.1f + 0.9f * exp(-1.3f * cast_sum)) * max(1.0f - 1.5f * contact, -0.6f));
}

SHADE real spotlight(Cell cell) {
    real2 aside = cell.uv - real2(0.48f, 0.55f);
    return smoothstep(0.22f, 0.0f, dot(aside, aside));
}

SHADE real4 show_light(SPARSE real light, float4 colour) { return colour * light; }

SHADE real4 mirrored(Cell cell, Table front, float2 canvas, float4 written, float floor_y, float per_height,
                     float strength) {
    real2 seen = real2(cell.place.x, 2.0f * floor_y - cell.place.y);
    real fade = smoothstep(0.75f, -0.5f, (cell.place.y - floor_y) * per_height);
    return select(distance_to_box(seen, written) < 0.0f, lookup(front, seen / real2(canvas)) * (strength * fade),
                  real4(0.0f));
}

SHADE real4 show_shadow(SPARSE real shade) { return real4(0.0f, 0.0f, 0.0f, min(shade, 0.92f)); }
