// The look: mist, then clearings, then water, all laid over the dry pane in one pass.
#include "effects/toolkit/clip.glsl"
#include "effects/vapor/optics.glsl"

// How readily the glass mists, 0 to 1: in patches all over a `window`, and in an overlay only round the words. Then 1
// near letters, and then how much of their light reaches the mist. `haze` is the text, blurred, of which only the
// fringe is cut to keep it within a title's area.
SHADE real3 cloud_round(Cell cell, real letters, real haze, Table densest, float window, float frequency, float4 box,
                        float per_margin, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.place * frequency, 3, key);
    real near = haze * (1.0f / max(entry(densest, 0, 0).x, 1e-6f));
    real within = min(4.0f * near_box(cell.place, box, per_margin), 1.0f);
    real level = max(0.55f * near, 0.66f * window) * within;
    return real3(clamp(level * billow - 0.015f, 0.0f, 1.0f), step(2e-4f, letters),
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
    if (anywhere(wet > 0.0f || squared < 16.0f)) {
        real steam = steam_at(cell.place * (0.33f / breath.sigma), breath.drift, breath.key);
        // The breath is dense at the mouth, and frays into curls further out.
        real puff = max(exp(squared * (0.75f * steam - 1.15f)) - 0.002f, 0.0f) * (0.5f + 0.8f * steam);
        real lit = breath.glow * cloud.z * smoothstep(0.2f, 0.7f, wet) * (0.5f + steam);
        air = max(breath.halo * puff, wet * (breath.puff * wet + breath.steam * steam * steam)) + lit;
    }
    return real3(wet * cloud.y, wet * cloud.x, min(air, 0.9f) * min(1.6f * cloud.x, 1.0f));
}

struct Mist {
    float veil;     // the most that it covers
    float speckle;  // how far it is only droplets at its edge
    float fringe;
    float3 steam;
};

KERNEL real4 mist_of(real3 condensation, real4 misted, Mist mist) {
    real level = min(condensation.y * 1.6f, 1.0f);
    real misting = clamp(level * 3.4f - 0.9f * mist.speckle * misted.w, 0.0f, 1.0f) *
                   mix((1.45f - mist.veil) * 0.9f * mist.speckle, 1.0f, level);
    // Red and blue meet the edge of the mist at different places.
    real split = 2.4f * mist.fringe * max(0.6f - level, 0.0f) * (0.25f - level) * misted.y;
    real4 colour = real4(clamp(misted.x + split, 0.0f, 1.0f), misted.y, clamp(misted.z - split, 0.0f, 1.0f), 1.0f) *
                   (mist.veil * misting);
    // The droplets catch the steam's light more than the glass between them does.
    return mix(colour, real4(real3(mist.steam), 1.0f), condensation.z * (1.1f - 0.25f * mist.speckle * misted.w));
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

// A height of 2 sqrt(u), where the Laplacian of u is -1, makes a disc a sphere. `level` is that u, scaled, and `rise` is
// its gradient for a pixel.
KERNEL Surface pool_at(real level, real2 rise, Pool pool) {
    real steep = dot(rise, rise) + 1e-9f;
    real body = max(level, 0.0f) * (2.0f / (pool.depth * pool.depth));
    // Gravity makes its lower edges fuller than its upper ones.
    real flatness = pool.flatness * (1.0f + 0.4f * rise.y * inversesqrt(steep + 0.2f * body));
    Surface surface;
    surface.inland = level * inversesqrt(steep + body);
    surface.slope = rise * -inversesqrt(steep + flatness * body);
    surface.radius = real(pool.depth * 2.0f / sqrt(pool.flatness));
    surface.boldness = real(1.0f);
    return surface;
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
    mask is_letter = level > -1.5f;
    mask is_drop = water.x > 0.002f;
    if (anywhere(is_drop || is_letter || trail > 0.0f)) {
        real4 clear = nearby(clear_pane, cell, -left, -top);
        if (anywhere(trail > 0.0f)) {
            // An overlay has no view to show.
            real4 view = mist.veil < 1.0f ? real4(0.0f) : through_trail(xyz(clear), optics);
            colour = mix(colour, view, cleared_by(trail, misted.w));
        }

        real3 ink = tinted(real3(optics.ink), tint_at(tints, tinted_area, cell.place));
        Surface surface = drops_at(water, sums);
        real pooled = 0.0f;
        real shimmer = 0.5f;
        if (anywhere(is_letter)) {
            real2 rise = real2(nearby(levels, cell, 1 - left, -top).x - nearby(levels, cell, -1 - left, -top).x,
                               nearby(levels, cell, -left, 1 - top).x - nearby(levels, cell, -left, -1 - top).x) * 0.5f;
            Noise late = simplex(cell.place * pooling.frequency, pooling.key);
            // The frost thaws first where the pool comes last. This curve spreads the noise about evenly, so that
            // `clearing` is a share of the area.
            real turn = smoothstep(0.6f, -0.6f, late.value + 0.3f * (0.6f - misted.w));
            real thawed = clamp(level * inversesqrt(dot(rise, rise) + 1e-9f) + 0.5f, 0.0f, 1.0f) *
                          clamp(1.0f + (pool.clearing - turn) * 4.0f, 0.3f, 1.0f) *
                          clamp(smoothstep(0.1f, 0.6f, condensation.x) * 1.6f - 0.6f * misted.w, 0.0f, 1.0f);
            real3 bare = xyz(clear);
            if (optics.glow > 0.0f) bare = with_glow(bare, real2(0.0f), real(1.0f), optics);
            colour = mix(colour, real4(mix(bare, ink, clear.w), 1.0f), thawed);

            real lack = unfilled(condensation.x, late.value, pooling);
            real2 sinking = late.gradient * (3.6f * pooling.frequency * pool.pixel * lack * (1.0f - lack));
            Surface letter = pool_at(level - lack * lack * (3.0f - 2.0f * lack), rise - sinking, pool);
            letter.inland = select(is_letter, letter.inland - 40.0f * smoothstep(0.9f, 1.0f, lack), real(-99.0f));
            Noise waves = simplex(cell.place * real2(1.3f, 0.8f) * pooling.frequency - pool.flow, pooling.key + 1u);
            shimmer = select(is_letter, 0.25f + smoothstep(-0.5f, 0.7f, waves.value), shimmer);
            // A drop that lies in the pool is a low bump on it.
            real bump = clamp(0.6f + 3.0f * surface.inland / (surface.radius + 0.01f), 0.0f, 1.0f);
            letter.slope += (waves.gradient * pool.ripple + surface.slope * (optics.k.w * bump)) * (1.0f - dot(letter.slope, letter.slope));

            // Where a drop meets the pool, surface tension fills the corner between them.
            real fillet = 0.6f * min(surface.radius, pool.depth) + 0.01f;
            pooled = clamp(0.5f + 0.5f * (letter.inland - surface.inland) / fillet, 0.0f, 1.0f);
            surface.inland = mix(surface.inland, letter.inland, pooled) + fillet * pooled * (1.0f - pooled);
            pooled = select(is_letter, max(pooled, smoothstep(0.0f, 0.5f * pool.depth, letter.inland)), real(0.0f));
            surface.slope = mix(surface.slope, letter.slope, pooled);
            surface.radius = mix(surface.radius, letter.radius, pooled);
            surface.boldness = mix(surface.boldness, letter.boldness, pooled);
        }
        real cover = clamp(surface.inland + 0.5f, 0.0f, 1.0f);
        if (anywhere(cover > 0.0f)) {
            real4 seen = refracted(surface.slope, cell.uv, lens, optics);
            real straight = pooled * smoothstep(optics.k.y, 0.3f * optics.k.y, dot(surface.slope, surface.slope));
            if (anywhere(straight > 0.0f)) {
                real2 at = cell.index - real2(float(left) - 0.5f, float(top) - 0.5f) + surface.slope * pool.bend;
                // Lamps that have been brightened would show the steps between pixels.
                seen = mix(seen, optics.glow > 0.0f ? lookup(clear_pane, at / extent(clear_pane)) : fetch(clear_pane, at), straight);
            }
            real3 through = xyz(seen);
            // Only the letters' own water is wholly bold.
            real share = mix(stray_share, 1.0f, max(smoothstep(-1.5f, -0.3f, level), smoothstep(0.92f, 1.0f, surface.boldness)));
            if (optics.glow > 0.0f) through = with_glow(through, surface.slope, share, optics);
            real3 lit = with_reflections(mix(through, ink, seen.w), surface, xyz(misted), optics);
            if (optics.glow > 0.0f) lit = with_lit_edge(lit, surface.slope, share * share * shimmer * (1.0f - seen.w), optics);
            colour = mix(colour, real4(lit, 1.0f), cover * mix(mist.veil, 1.0f, surface.boldness));
        }
    }
    return colour;
}
