// The letters, which are drawn from their outlines wherever their particles are still in place.
#include "effects/dissolution/air.glsl"
#include "effects/dissolution/film.glsl"

// Each particle tells its home how worn and how hot it is. The first channel is the weight to divide by.
SCATTER Disc draw_wear(Cell cell, Table homes, Table heats, Table wears, float burn_time, Sampling by) {
    real2 index = sampled_index(cell, by);
    real worn = min(fetch(wears, index).x * (1.0f / burn_time), burnt_through);
    Disc disc;
    disc.centre = xy(fetch(homes, index));
    disc.radius = by.radius;
    disc.colour = real4(1.0f, worn, fetch(heats, index).x, 0.0f) * sampled_weight(index, wears, by);
    return disc;
}

// The wear in burn times, and the heat. A place that no particle lives near takes the mean of the whole word.
SHADE real2 mean_wear(real3 sums, Table total) {
    real3 all_told = real3(xyz(entry(total, 0, 0)));
    real3 both = sums + all_told * (0.002f / (all_told.x + 1e-6f));
    return real2(both.y, both.z) / (both.x + 1e-6f);
}

struct Burning {
    float burn_time;
    float release;
    float further;  // burn times of wear that a former word has had since its particles left it
    float arrived;
    float metal;
    float2 corner;  // of the ink
    float per_width;
    float sheen;  // the angle of the cycle in which a band of light crosses the word
    float2 drift;  // of the shimmer on grains
    uint key;
};

// The state of the letters on the cells of their map:
//   x  the burn times for which a place will still last, and below zero where it is gone
//   y  0 where it is untouched, and 1 where the burning has reached it
//   z  0 where it is cold, and 1 where it is hot
//   w  how brightly its face is lit, about 1
SHADE real4 burn_letters(Cell cell, real3 map, real2 wear, real2 progress, Burning by) {
    real arrival = drawn_in(progress.x, by.arrived);
    real entering = entrance_wear(arrival, by.burn_time) * (1.0f / by.burn_time);
    real worn = max(wear.x + by.further, leaving_wear(progress.y, by.burn_time) * (1.0f / by.burn_time));
    real touched = max(smoothstep(0.0f, 0.4f, worn), smoothstep(1.0f, 0.84f, arrival));
    mask enters = progress.x < 0.9999f;
    mask in_title = enters || progress.y > 0.0f;
    real hot = select(in_title, real(1.0f), smoothstep(0.1f * by.release, 1.2f * by.release, wear.y));

    real2 within = (cell.place - by.corner) * by.per_width;
    real band = 0.5f + 0.5f * cos(4.4f * (within.x + 0.55f * within.y) - by.sheen);
    band *= band;
    band *= band;
    real soft = 1.06f - 0.22f * map.z + 0.13f * band;
    if (by.metal < 1.0f) soft += 0.06f * simplex(within * real2(7.0f, 11.0f) + by.drift, by.key).value;
    real polished = 1.08f - 0.5f * smoothstep(0.05f, 0.8f, map.z - 0.25f * band) + 0.2f * smoothstep(0.7f, 1.0f, map.z) +
                    0.1f * band + 0.2f * band * band * band;
    return real4(mix(0.88f + 0.12f * map.x, map.x, hot) - select(enters, max(entering, worn), worn), touched, hot,
                 mix(soft, polished, by.metal));
}

// The light of the embers at the letters, as a direction toward them times its strength, and that strength.
SHADE real3 ember_light(Cell cell, Table glow, float4 area, float reach) {
    real left = lookup(glow, uv_in(area, cell.place - real2(reach, 0.0f))).y;
    real right = lookup(glow, uv_in(area, cell.place + real2(reach, 0.0f))).y;
    real above = lookup(glow, uv_in(area, cell.place - real2(0.0f, reach))).y;
    real below = lookup(glow, uv_in(area, cell.place + real2(0.0f, reach))).y;
    real sum = left + right + above + below;
    return real3(right - left, below - above, sum) * (1.0f / (0.05f + sum));
}

struct Finish {
    float2 corner;  // of the ink, which the textures move with
    float per_em;
    float pixel;
    float bevel;  // its width in pixels
    float grain;  // the size of a particle
    float metal;
    uint key;
};

// What never changes of a letter's surface, each about 1/2: the two slopes of its bevel, a noise that crumbles the
// burning edge, and the texture of its face. `depth` is the pixels to the outline.
SHADE real4 letter_surface(Cell cell, Cross depth, Finish by) {
    real4 surface = real4(0.5f);
    mask is_near = depth.here > -2.0f;
    if (anywhere(is_near)) {
        real2 at = cell.place - by.corner;
        real2 outward = real2(depth.west - depth.east, depth.north - depth.south);
        outward *= clamp((by.bevel - depth.here) * 0.8f + 0.5f, 0.0f, 1.0f) /
                   max(length(outward), 1.5f);
        real2 ems = at * by.per_em;
        real sharp = smoothstep(0.012f, 0.005f, real(by.pixel * by.per_em));
        real crumble = 0.45f * simplex(ems * 11.0f, by.key).value + 0.4f * simplex(ems * 30.0f, by.key + 1u).value +
 0.5f * sharp * simplex(ems * 75.0f, by.key + 2u).value;

        real size = max(real(by.grain), 1.2f * by.pixel);
        real grains = simplex(at / size, by.key + 3u).value;
        
        real brushed = simplex(real2(ems.x * 5.0f, at.y * (0.6f / by.pixel)), by.key + 4u).value;
        real face = 0.5f * mix(grains, 0.6f * brushed + 0.5f * grains, by.metal);
        surface = real4(0.5f + 0.5f * outward.x, 0.5f + 0.5f * outward.y, 0.5f + 0.5f * crumble, 0.5f + face);
    }
    return select(is_near, surface, real4(0.5f));
}

struct Paint {
    float3 ink;
    float3 shadow;  // what the ink is multiplied by where it is dimly lit
    float opacity;
    float texture_share;  // 0 for a face that is exactly the ink
    float bevel_share;
    float metal;
    float rim;  // the warm light that a smouldering word has on its bevels
    float chars;      // 1 while letters burn, and 0 while they are forged in an entrance
    float sharpness;  // pixels of the burning edge's travel to a burn time
    float twinkle;    // a phase from 0 to 1
    float flush;      // the warmth that a beat lends
    float2 corner;    // of `own`, in the frame's pixels
    int has_own;
};

// A face is lit from the upper left, and its bevel also by any embers near it.
KERNEL real3 lit_face(real3 ink, real4 surface, real lighting, real3 embers, Paint paint, Ramp hues) {
    real2 slope = xy(surface) * 2.0f - 1.0f;
    real bevel = min(dot(slope, slope), 1.0f) * paint.bevel_share;
    real facing = -0.5f * slope.x - 0.86f * slope.y;
    real glint = max(surface.w - 0.72f, 0.0f) * abs(2.0f * fract(5.0f * surface.z + paint.twinkle) - 1.0f);
    real grain = (0.2f - 0.07f * paint.metal) * (surface.w - 0.5f) + (1.3f - 1.3f * paint.metal) * glint;
    real face = mix(1.0f, lighting + grain, paint.texture_share);
    real edge = mix(1.13f + 0.08f * facing, (0.6f + 0.45f * lighting) * (0.6f + facing * (0.58f + 0.32f * facing)),
                    paint.metal);
    real level = mix(face, edge, bevel);
    real3 colour = ink * mix(real3(paint.shadow), real3(1.0f), min(level, 1.0f)) * level;
    if (paint.metal > 0.0f) {
        real toward = 1.6f * max(dot(slope, xy(embers)) + 0.2f * embers.z, 0.0f) +
                      paint.rim * smoothstep(0.1f, 0.9f, 0.8f * slope.x + 0.6f * slope.y);
        real warm = min(bevel * toward, 1.0f) * paint.metal;
        real3 gold = hue_at(real(1.0f), hues);
        colour *= mix(real3(1.0f), gold + 0.25f, 0.3f * paint.metal * paint.texture_share * embers.z);
        colour = mix(colour, gold * (0.7f + 0.3f * toward + 0.2f * lighting) + 0.12f * level, warm);
    }
    return min(colour, 1.0f);
}

// Ahead of the burning edge a letter chars, then glows in grains, and the edge itself is brightest. A cold letter
// has no such edge, and gathers grain by grain. `marks` is the light of the threads, which pass in front only where it burns.
SHADE real4 draw_letters(Cell cell, SPARSE real coverage, real4 surface, real4 state, real3 embers, real2 marks,
                         Table own, Paint paint, Ramp hues) {
    real lasts = state.x + 0.26f * (surface.z - 0.5f);
    real gathered = clamp(2.2f * (state.x + 0.8f * surface.w - 0.8f + 0.45f * state.x), 0.0f, 1.0f);
    real cover = coverage * mix(gathered, clamp(lasts * paint.sharpness, 0.0f, 1.0f), state.z);
    real3 colour = real3(0.0f);
    if (anywhere(cover > 0.0f)) {
        real3 ink = real3(paint.ink);
        if (paint.has_own != 0) {
            real4 tint = fetch(own, cell.index - paint.corner);
            ink = min((xyz(tint) + ink * max(coverage - tint.w, 0.0f)) / (max(coverage, tint.w) + 1e-5f), 1.0f);
        }
        colour = lit_face(ink, surface, state.w, embers, paint, hues);
        if (paint.flush > 0.0f) colour = mix(colour, hue_at(real(0.75f), hues), paint.flush * surface.z);
        if (anywhere(state.y > 0.0f)) {
            real near = clamp(1.0f - lasts * (1.25f + 0.5f * paint.chars), 0.0f, 1.0f);
            real scorch = state.y * state.z;
            real charred = smoothstep(0.1f, 0.9f, scorch * smoothstep(1.15f, 0.45f, lasts + 0.6f * (surface.z - 0.5f)));
            colour *= 1.0f - charred * (0.8f + 0.13f * paint.chars);
            real rim = clamp(1.0f - lasts * 11.0f, 0.0f, 1.0f);
            real grains = mix(1.0f, 0.1f + 5.0f * surface.z * surface.z * surface.z, 0.6f + 0.4f * paint.chars);
            real forged = (1.0f - paint.chars) * state.y * state.y;
            real body = near * near * (0.4f + 3.0f * near * near) + forged * (0.5f + 7.0f * near * near);
            real amount = scorch * (body * grains * state.y + marks.x + 22.0f * rim * rim);
            real warmth = 0.3f + 0.4f * near * near * near + 0.3f * rim + forged * (0.2f + 0.4f * near);
            real4 glow = developed(amount, hue_at(warmth, hues), hues.glare);
            colour = xyz(glow) + colour * (1.0f - glow.w);
        }
    }
    return real4(colour, 1.0f) * (cover * paint.opacity);
}
