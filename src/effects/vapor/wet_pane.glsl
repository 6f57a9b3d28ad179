// The look: mist, then clearings, then water, all laid over the dry pane in one pass.
#include "effects/toolkit/clip.glsl"
#include "effects/vapor/optics.glsl"

// How readily the glass mists, 0 to 1: in patches all over a `window`, and in an overlay only round the words. Then 1
// near letters, and then how much of their light reaches the mist. `haze` is the text, blurred, of which only the
// fringe is cut to keep it within a title's area.
SHADE real3 cloud_round(Cell cell, real letters, real haze, Table densest, float window, float frequency, float4 box,
                        float per_margin, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.place * frequency, 3, key);
    // Water that has run down the pane leaves the edge of the mist in fingers.
    billow += 0.22f * window * simplex(cell.place * real2(11.0f, 1.4f), key + 7u).value;
    real near = haze * (1.0f / max(entry(densest, 0, 0).x, 1e-6f));
    real within = min(4.0f * near_box(cell.place, box, per_margin), 1.0f);
    real level = max(0.55f * near, 0.66f * window) * within;
    return real3(clamp(level * billow + 0.45f * window * near - 0.015f, 0.0f, 1.0f), step(2e-4f, letters),
                 within * (0.5f * near * near + 0.6f * letters));
}

// Curls of steam, 0 to 1, which roll as `drift` moves on.
KERNEL real steam_at(real2 place, float2 drift, uint key) {
    real2 eddy = simplex(place + drift, key).gradient;
    real2 carried = place * 2.0f + real2(eddy.y, -eddy.x) * 0.16f + drift * 3.0f;
    real billow = simplex(carried, key + 1u).value + 0.45f * simplex(carried * 2.0f + drift, key + 2u).value;
    return smoothstep(-0.8f, 0.9f, billow);
}

struct Breath {
    float2 mouth;
    float sigma;
    float halo;   // its strength at the mouth
    float steam;  // and wherever the glass is wet
    float puff;   // of a beat, which whitens all that is wet
    float glow;   // of the letters
    float2 drift;
    uint key;
};

// On the coarse grid: the wetness near letters and zero elsewhere, the wetness of the mist, and the steam in the air.
SHADE real3 gather_condensation(Cell cell, real wetness, real3 cloud, Breath breath) {
    real wet = max(wetness - 0.025f, 0.0f);
    real2 aside = (cell.place - breath.mouth) * (1.0f / breath.sigma);
    real squared = dot(aside, aside);
    real air = 0.0f;
    if (anywhere(wet * (breath.steam + breath.glow + breath.puff) > 0.0f ||
                 (squared < 16.0f && real(breath.halo) > 0.0f))) {
        real steam = steam_at(cell.place * (0.42f / breath.sigma), breath.drift, breath.key);
        // The breath is dense at the mouth, and frays into curls further out.
        real puff = max(exp(squared * (0.7f * steam - 1.0f)) - 0.01f, 0.0f) * (0.3f + 1.2f * steam);
        real lit = breath.glow * cloud.z * smoothstep(0.2f, 0.7f, wet) * (0.5f + steam);
        air = max(breath.halo * puff, wet * (breath.puff * wet + breath.steam * steam * steam)) + lit;
    }
    return real3(wet * cloud.y, wet * cloud.x, min(air, 0.9f) * min(1.6f * cloud.x, 1.0f));
}

struct Mist {
    float per_wetness;  // it is whole from a wetness of 1 over this
    float veil;         // the most that it covers
    float speckle;      // how far it is only droplets at its edge
    float fringe;
    float3 steam;
};

KERNEL real4 mist_of(real3 condensation, real4 misted, Mist mist) {
    real level = condensation.y * mist.per_wetness;
    real4 colour = real4(xyz(misted), 1.0f);
    if (anywhere(level < 1.0f)) {
        level = min(level, 1.0f);
        real misting = clamp(level * 2.2f - 0.55f * mist.speckle * misted.w, 0.0f, 1.0f) *
                       mix(0.12f * mist.speckle, 1.0f, level * (2.0f - level));
        // Red and blue meet the edge of the mist at different places.
        real split = mist.fringe * max(0.8f - level, 0.0f) * (0.5f - 1.5f * level) * misted.y;
        colour =
            real4(clamp(misted.x + split, 0.0f, 1.0f), misted.y, clamp(misted.z - split, 0.0f, 1.0f), 1.0f) * misting;
    }
    if (mist.veil < 1.0f) colour *= mist.veil;
    if (anywhere(condensation.z > 0.0f)) {
        // The droplets catch the steam's light more than the glass between them does.
        colour = mix(colour, real4(real3(mist.steam), 1.0f), condensation.z * (1.1f - 0.25f * mist.speckle * misted.w));
    }
    return colour;
}

// The water that fills the letters.
struct Pool {
    float clearing;
    float pixel;
    float depth;     // a level of 1 stands for half the square of this many pixels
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

// Of a letter: how far its pool is from full, 0 to 1, and that amount's gradient for a pixel; and the share of its
// frost that has thawed, which matters only until the pool covers it.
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
KERNEL Surface joined(Surface letter, Surface drop, Pool pool) {
    real fillet = 0.9f * min(drop.radius, pool.depth) + 0.01f;
    real share = clamp(0.5f + 0.5f * (letter.inland - drop.inland) / fillet, 0.0f, 1.0f);
    Surface both;
    both.inland = mix(drop.inland, letter.inland, share) + fillet * share * (1.0f - share);
    share = max(share, smoothstep(0.0f, 0.5f * pool.depth, letter.inland));
    real bump = clamp(0.3f + 1.2f * drop.inland / (drop.radius + 0.01f), 0.0f, 0.5f);
    both.slope = mix(drop.slope, letter.slope + drop.slope * (bump * (1.0f - dot(letter.slope, letter.slope))), share);
    both.radius = mix(drop.radius, letter.radius, share);
    both.boldness = mix(drop.boldness, letter.boldness, share);
    both.pooled = share;
    return both;
}

// Most of the glass has only mist, and never reads the clear pane. `sums` is the water again. The panes and the pool's
// `levels` begin at the pixel `left`, `top`.
SHADE real4 wet_over(Cell cell, SPARSE real3 condensation, SPARSE real3 water, SPARSE real trail, Cross sums,
                     Table misted_pane, Table clear_pane, Table levels, int left, int top, Table lens, Optics optics,
                     Mist mist, Pool pool, Pooling pooling, Table tints, float4 tinted_area) {
    real4 misted = nearby(misted_pane, cell, -left, -top);
    real4 colour = mist_of(condensation, misted, mist);
    real level = -4.0f;
    if (anywhere(condensation.x > 0.1f))
        level = select(condensation.x > 0.1f, nearby(levels, cell, -left, -top).x, level);
    mask is_drop = water.x > 0.002f;
    // A pool reaches out to a drop, but otherwise it ends within a pixel of its edge.
    mask is_letter = level > max(select(is_drop, real(-1.5f), real(0.0f)) - 3.0f / pool.depth, -3.9f);
    if (anywhere(trail > 0.0f)) {
        // An overlay has no view to show.
        real4 view = mist.veil < 1.0f ? real4(0.0f) : through_trail(xyz(nearby(clear_pane, cell, -left, -top)), optics);
        colour = mix(colour, view, cleared_by(trail, misted.w));
    }
    if (anywhere(is_drop || is_letter)) {
        real3 ink = tinted(real3(optics.ink), tint_at(tints, tinted_area, cell.place));
        Surface surface;
        if (anywhere(is_letter)) {
            real2 rise = real2(nearby(levels, cell, 1 - left, -top).x - nearby(levels, cell, -1 - left, -top).x,
                               nearby(levels, cell, -left, 1 - top).x - nearby(levels, cell, -left, -1 - top).x) *
                         0.5f;
            if (anywhere(is_letter && unfilled(condensation.x, real(1.0f), pooling) > 0.0f)) {
                Filling filling = filling_at(cell.place, condensation.x, misted.w, pool, pooling);
                real4 clear = nearby(clear_pane, cell, -left, -top);
                real3 bare = optics.glow > 0.0f ? with_glow(xyz(clear), real2(0.0f), real(1.0f), optics) : xyz(clear);
                real within = clamp(level * inversesqrt(dot(rise, rise) + 1e-9f) + 0.5f, 0.0f, 1.0f);
                colour = mix(colour, real4(mix(bare, ink, clear.w), 1.0f),
                             select(is_letter, within * filling.thawed, real(0.0f)));
                level -= filling.lack + 3.0f * smoothstep(0.97f, 1.0f, filling.lack);
                rise -= filling.gradient;
            }
            surface = pool_at(level, rise, pool);
            surface.inland = select(is_letter, surface.inland, real(-99.0f));
            if (pool.ripple > 0.0f) {
                real2 waves =
                    simplex(cell.place * real2(1.3f, 0.8f) * pooling.frequency - pool.flow, pooling.key + 1u).gradient;
                surface.slope += waves * (pool.ripple * (1.0f - dot(surface.slope, surface.slope)));
            }
            if (anywhere(is_drop)) surface = joined(surface, drops_at(water, sums), pool);
        } else {
            surface = drops_at(water, sums);
        }

        real cover = select(is_drop || is_letter, clamp(surface.inland + 0.5f, 0.0f, 1.0f), real(0.0f));
        if (anywhere(cover > 0.0f)) {
            // Where a pool is nearly flat it shows what lies straight behind it, sharp and a little displaced.
            real straight = surface.pooled * smoothstep(0.6f, 0.18f, dot(surface.slope, surface.slope));
            real4 seen = real4(0.0f);
            if (anywhere(straight < 1.0f)) seen = refracted(surface.slope, cell.uv, lens, optics) * (1.0f - straight);
            if (anywhere(straight > 0.0f)) {
                real2 at = cell.index - real2(float(left) - 0.5f, float(top) - 0.5f) + surface.slope * pool.bend;
                seen += straight * (pool.bend > 0.0f ? sampled(clear_pane, at * (1.0f / extent(clear_pane)), optics)
                                                     : nearby(clear_pane, cell, -left, -top));
            }
            real3 through = xyz(seen);
            // Only the letters' own water is wholly bold.
            real share = mix(stray_share, 1.0f, smoothstep(0.92f, 1.0f, surface.boldness));
            if (optics.glow > 0.0f) through = with_glow(through, surface.slope, share, optics);
            real3 lit =
                with_reflections(mix(through, inked(ink, surface.slope, optics), seen.w), surface, xyz(misted), optics);
            if (optics.glow > 0.0f) lit = with_lit_edge(lit, surface.slope, share * share * (1.0f - seen.w), optics);
            colour = mix(colour, real4(lit, 1.0f), cover * mix(mist.veil, 1.0f, surface.boldness));
        }
    }
    return colour;
}
