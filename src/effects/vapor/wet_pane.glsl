// The look: mist, then clearings, then water, all laid over the dry pane in one pass.
#include "effects/vapor/mist.glsl"
#include "effects/vapor/pool.glsl"

// Most of the glass has only mist, and never reads the clear pane. `sums` is the same field as `water`, with its
// neighbouring cells. The panes and the pool's `levels` begin at the pixel `left`, `top`.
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
            if (anywhere(is_drop)) surface = joined(surface, drops_at(water, sums), is_drop, pool);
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
            // Only the letters' own water has a boldness of 1, so this gives rain and mist less of the glow.
            real share = mix(stray_share, 1.0f, smoothstep(0.92f, 1.0f, surface.boldness));
            if (optics.glow > 0.0f) through = with_glow(through, surface.slope, share, optics);
            if (anywhere(seen.w > 0.0f)) through = mix(through, inked(ink, surface.slope, optics), seen.w);
            real3 lit = with_reflections(through, surface, xyz(misted), optics);
            if (optics.glow > 0.0f) lit = with_lit_edge(lit, surface.slope, share * share * (1.0f - seen.w), optics);
            colour = mix(colour, real4(lit, 1.0f), cover * mix(mist.veil, 1.0f, surface.boldness));
        }
    }
    return colour;
}
