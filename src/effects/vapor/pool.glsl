// The water that fills the letters.
#include "effects/vapor/optics.glsl"

// `inflated` is proportional to the square of the height that surface tension alone would give the letters' water. It
// is multiplied by `scale`, and then levels off toward 1, as gravity flattens deep water. The water's edge is pinned by
// the glass, and bulges here and there.
SHADE real bake_pool(Cell cell, CUBIC real inflated, float scale, float frequency, float bulge, uint key) {
    real level = max(inflated * scale, -4.0f);
    if (anywhere(level > -4.0f)) {
        real2 place = cell.place * frequency;
        level += bulge * min(level + 4.0f, 1.0f) *
                 smoothstep(-0.5f, 1.1f, simplex(place, key).value + 0.4f * simplex(place * 3.1f, key + 1u).value);
    }
    real inside = max(level, 0.0f);
    return level * inversesqrt(1.0f + inside * inside);
}

struct Pool {
    float clearing;
    float pixel;
    float depth;     // pool_depth() in pixels; a level of 1 stands for a u of depth^2 / 2 (see pool_at)
    float flatness;  // at 1 a stroke is a half cylinder; with more it is flat, with a narrower rim
    float bend;      // pixels by which a slope of 1 moves the view straight behind it
    float ripple;
    float2 flow;  // how far the ripples have run
};

// A height of 2 sqrt(u), where the Laplacian of u is -1, makes a disc a sphere. `level` is that u, scaled, and `rise`
// is its gradient for a pixel.
KERNEL Surface pool_at(real level, real2 rise, Pool pool) {
    real steep = dot(rise, rise) + 1e-9f;
    real body = max(level, 0.0f) * (2.0f / (pool.depth * pool.depth));
    // Gravity makes its lower edges fuller than its upper ones.
    real flatness = pool.flatness * (1.0f + 0.4f * rise.y * inversesqrt(steep + 0.2f * body));
    Surface surface;
    surface.inland = level * inversesqrt(steep + body);
    surface.slope = rise * -inversesqrt(steep + flatness * body);
    surface.radius = real(pool.depth * 7.0f / (pool.flatness + 4.0f));
    surface.boldness = real(1.0f);
    surface.pooled = real(1.0f);
    return surface;
}

// The state of a letter that is filling with water. `lack` is how far its pool is from full, from 0 to 1, and
// `gradient` is the change in that per pixel. `thawed` is the share of its frost that has thawed, which matters only
// until the pool covers it.
struct Filling {
    real lack;
    real2 gradient;
    real thawed;
};

KERNEL Filling filling_at(real2 place, real wetness, real order, Pool pool, Pooling pooling) {
    Noise late = simplex(place * pooling.frequency, pooling.key);
    real lack = unfilled(wetness, late.value, pooling);
    // The frost thaws first where the pool comes last. This curve spreads the noise about evenly, so that `clearing` is
    // a share of the area.
    real turn = smoothstep(0.6f, -0.6f, late.value + 0.3f * (0.6f - order));
    Filling filling;
    filling.lack = lack * lack * (3.0f - 2.0f * lack);
    filling.gradient = late.gradient * (3.6f * pooling.frequency * pool.pixel * lack * (1.0f - lack));
    filling.thawed = clamp(1.0f + (pool.clearing - turn) * 4.0f, 0.3f, 1.0f) * min(16.0f * lack, 1.0f) *
                     clamp(smoothstep(0.1f, 0.6f, wetness) * 1.6f - 0.6f * order, 0.0f, 1.0f);
    return filling;
}

// Where a drop meets the pool, surface tension fills the corner between them. One that lies within it is a low bump.
KERNEL Surface joined(Surface letter, Surface drop, mask is_drop, Pool pool) {
    real fillet = 0.9f * min(drop.radius, pool.depth) + 0.01f;
    real share = clamp(0.5f + 0.5f * (letter.inland - drop.inland) / fillet, 0.0f, 1.0f);
    share = select(is_drop, share, real(1.0f));
    // These sums give exactly the letter's surface where there is no drop, and the drop's where there is no letter.
    Surface both;
    both.inland = drop.inland * (1.0f - share) + letter.inland * share + fillet * share * (1.0f - share);
    share = max(share, smoothstep(0.0f, 0.5f * pool.depth, letter.inland));
    real bump = select(is_drop, clamp(0.3f + 1.2f * drop.inland / (drop.radius + 0.01f), 0.0f, 0.5f), real(0.0f));
    both.slope =
        drop.slope * (1.0f - share + share * bump * (1.0f - dot(letter.slope, letter.slope))) + letter.slope * share;
    both.radius = drop.radius * (1.0f - share) + letter.radius * share;
    both.boldness = drop.boldness * (1.0f - share) + share;
    both.pooled = share;
    return both;
}
