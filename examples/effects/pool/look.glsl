// What is seen through the surface: the sunlit floor, and the letters above it.
#include "effects/toolkit/title.glsl"

// 0 for a letter that floats, and 1 for one that has yet to rise or has sunk from sight.
KERNEL real depth_of(real2 place, real2 slope, float4 sweep, float2 fronts) {
    real2 own = own_fronts(place, 0.5f + 0.5f * slope.x, sweep, fronts);
    return 1.0f - own.x * (1.0f - own.y);
}

// The deeper a letter lies, the further the waves bend it.
KERNEL real letters_at(Table text, real2 uv, real2 slope, real depth, float2 bend) {
    return lookup(text, uv + slope * bend * (1.0f + 14.0f * depth * depth)).x * smoothstep(1.0f, 0.5f, depth);
}

// A ray of the sun, bent by the surface unless a letter stops it. Where rays crowd, the floor has a bright line.
SCATTER Disc sunbeam(Cell cell, CUBIC real2 slope, Table text, float2 canvas, float4 sweep, float2 fronts, float2 bend,
                     float2 shadow, float focus, float radius) {
    real2 from = cell.uv - shadow;
    real blocked = letters_at(text, from, slope, depth_of(from * canvas, slope, sweep, fronts), bend);
    // Rays keep within the walls, or the frame's edges would be dark.
    real2 room = min(min(cell.uv, 1.0f - cell.uv) * canvas * 12.0f, 1.0f);
    Disc ray;
    ray.centre = (cell.uv * 1.02f - 0.01f) * canvas + slope * room * focus;
    ray.radius = radius;
    ray.colour = real4(1.0f - blocked, blocked, 0.0f, 0.0f);
    return ray;
}

SHADE real4 deep_end(Cell cell, float4 shallow, float4 deep) {
    return mix(real4(shallow), real4(deep), smoothstep(-0.1f, 1.1f, 0.35f * cell.uv.x + 0.65f * cell.uv.y));
}

// The joints between tiles, `tiles` of which span the frame.
SHADE real4 joints(Cell cell, real2 slope, float2 tiles, float2 bend, float pixels_a_tile, float4 colour) {
    real2 inside = abs(fract((cell.uv - 0.5f + slope * bend) * tiles) - 0.5f);
    return colour * clamp((max(inside.x, inside.y) - 0.48f) * pixels_a_tile + 0.5f, 0.0f, 1.0f);
}

// `rays` are those that arrive and those that a letter stopped. Under still water they add up to 1 / `per_ray`.
// An overlay has light near its box alone.
SHADE real4 floor_light(Cell cell, CUBIC real2 rays, float per_ray, float4 sun, float4 shade, float2 canvas, float4 box,
                        float per_margin) {
    real excess = max(rays.x * per_ray - 0.9f, 0.0f);
    real4 bright = sun * (excess / (excess + 2.0f));
    real every = rays.x + rays.y;
    real4 dark = shade * (0.35f * smoothstep(1.1f, 0.35f, every * per_ray) + 0.65f * rays.y / max(every, 0.02f));
    real near = fenced(cell.uv * canvas, box, 2.0f * per_margin);
    return (bright + dark * (1.0f - bright.w)) * (near * near);
}

// Letters take the water's colour with depth, and on the side of a wave that faces away from the sun.
SHADE real4 letters(Cell cell, CUBIC real2 slope, Table text, float2 canvas, float4 sweep, float2 fronts, float2 bend,
                    float4 ink, float4 water, float shading) {
    real depth = depth_of(cell.uv * canvas, slope, sweep, fronts);
    real tint = min(1.6f * depth + shading * smoothstep(0.0f, 1.6f, slope.x + slope.y), 1.0f);
    return mix(real4(ink), real4(water), tint) * letters_at(text, cell.uv, slope, depth, bend);
}
