// The letters, which are drawn from their outlines wherever their particles are still in place.
#include "effects/dissolution/film.glsl"
#include "effects/dissolution/wear.glsl"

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
    float2 corner;  // the top left of the text's bounds, which the textures move with
    float per_em;
    float pixel;
    float bevel;  // its width in pixels
    float grain;  // the size of a particle
    float metal;
    uint key;
};

// Estimates the signed distance to the outline, in pixels, from the blurred coverage. It holds within a few sigmas of a
// straight edge, and costs far less than a distance transform.
SHADE real rough_depth(real blurred_coverage, float sigma) { return (blurred_coverage - 0.5f) * (3.3f * sigma); }

// The parts of a letter's surface that never change. The noises and the slope are stored with an offset of 1/2.
struct Baked {
    real4 face;   // coverage, a noise that crumbles the burning edge, fine grain, and the share that is bevel
    real4 bevel;  // the bevel's slope, in the first two channels
};

// `depth` is the distance to the outline, in pixels, and is positive inside a letter.
SHADE Baked letter_surface(Cell cell, real coverage, Cross depth, Finish by) {
    Baked baked;
    baked.face = real4(0.0f);
    baked.bevel = real4(0.0f);
    if (anywhere(coverage > 0.0f)) {
        real2 at = cell.place - by.corner;
        real2 outward = real2(depth.west - depth.east, depth.north - depth.south);
        outward *= 1.0f / max(length(outward), 1.2f);
        real share = clamp((by.bevel - depth.here) * 0.9f + 0.5f, 0.0f, 1.0f) * min(dot(outward, outward) + 0.3f, 1.0f);
        // The bevel is rounded, and so is steepest at the outline.
        outward *= clamp(1.15f - 0.6f * depth.here / by.bevel, 0.0f, 1.0f);
        real2 ems = at * by.per_em;
        real sharp = smoothstep(0.012f, 0.005f, real(by.pixel * by.per_em));
        real crumble = 0.55f * simplex(ems * 10.0f, by.key).value + 0.4f * simplex(ems * 26.0f, by.key + 1u).value +
                       0.26f * sharp * simplex(ems * 75.0f, by.key + 2u).value;
        // One noise this fine would show its lattice, so two are crossed.
        real2 sites = at * (1.0f / max(by.grain, 1.3f * by.pixel));
        real grain = 0.7f * simplex(sites * 0.83f + curl(sites) * 0.41f, by.key + 3u).value +
                     0.7f * simplex(sites * 0.71f - curl(sites) * 0.23f, by.key + 5u).value;
        real brushed = simplex(real2(ems.x * 5.0f, at.y * (0.6f / by.pixel)), by.key + 4u).value;
        grain = mix(grain, 0.45f * brushed + 0.6f * grain, by.metal);
        baked.face =
            select(coverage > 0.0f, real4(coverage, 0.5f + 0.5f * crumble, 0.5f + 0.5f * grain, share), baked.face);
        baked.bevel = select(coverage > 0.0f, real4(0.5f + 0.5f * outward, 0.0f, 0.0f), baked.bevel);
    }
    return baked;
}

struct Paint {
    float3 ink;
    float3 shadow;  // what the ink is multiplied by where it is dimly lit
    float3 gold;    // the light of the embers
    float ash;      // the grey that a letter chars to
    float opacity;
    float texture_share;  // 0 for a face that is exactly the ink
    float bevel_share;
    float metal;
    float rim;        // the warm light that a smouldering word has on its bevels
    float chars;      // 1 while letters burn, and 0 while they are forged in an entrance
    float sharpness;  // how many pixels the burning edge travels in one burn time
    float twinkle;    // a phase from 0 to 1
    float flush;      // the warmth that a beat lends
    // The offset from the frame's pixels to those of the baked surface. The surface is read as a table, which costs far
    // less than resampling it.
    int shift_x;
    int shift_y;
    int has_own;
};

// A hot letter ends at a crumbling edge. A cold one has no such edge, and gathers grain by grain.
KERNEL real cover_of(real4 face, real4 state, Paint paint) {
    real burning = clamp((state.x - long_gone + 0.26f * (face.y - 0.5f)) * paint.sharpness, 0.0f, 1.0f);
    real gathering = clamp(3.2f * (state.x - long_gone) + 1.76f * (face.z - 1.0f), 0.0f, 1.0f);
    return face.x * mix(gathering, burning, state.z) * paint.opacity;
}

// The colour of a letter before it is lit. `own` holds the letters' individual colours, premultiplied.
KERNEL real3 ink_at(Cell cell, real coverage, Table own, Paint paint) {
    real3 ink = real3(paint.ink);
    if (paint.has_own != 0) {
        real4 tint = nearby(own, cell, paint.shift_x, paint.shift_y);
        ink = min((xyz(tint) + ink * max(coverage - tint.w, 0.0f)) / (max(coverage, tint.w) + 1e-5f), 1.0f);
    }
    return ink;
}

// The brightness of a letter's face, where 1 is the plain ink. The brightest grains glint in turn.
KERNEL real level_of_face(real4 face, real lighting, Paint paint) {
    real glint = max(face.z - 0.7f, 0.0f) * abs(2.0f * fract(5.0f * face.y + paint.twinkle) - 1.0f);
    real grain = (0.2f - 0.03f * paint.metal) * (face.z - 0.5f) + (1.3f - 1.3f * paint.metal) * glint;
    return mix(1.0f, lighting + grain, paint.texture_share);
}

KERNEL real3 lit(real3 ink, real level, Paint paint) {
    return min(ink * mix(real3(paint.shadow), real3(1.0f), min(level, 1.0f)) * level, 1.0f);
}

// Ahead of the burning edge a letter chars, then glows in veins, and the edge itself is brightest. Grains catch sooner
// than metal. A letter that has just been forged is molten, and cools through red. `marks` is the light of threads,
// which pass in front of it where it burns.
KERNEL real3 heated(real3 cold, real4 face, real4 state, real marks, Paint paint, Ramp hues) {
    real3 colour = cold;
    if (paint.flush > 0.0f) colour = mix(colour, real3(paint.gold), paint.flush * face.y);
    real scorch = state.y * state.z;
    if (anywhere(scorch > 0.0f)) {
        real lasts = state.x - long_gone + 0.26f * (face.y - 0.5f);
        real reached =
            smoothstep(1.3f - 0.42f * paint.chars, 0.8f - 0.55f * paint.chars, lasts + 0.25f * (face.y - 0.5f));
        real charred = smoothstep(0.0f, 0.55f + 0.2f * paint.chars, scorch * reached);
        real near = clamp(1.0f - lasts * (1.15f + 0.6f * paint.chars * paint.metal), 0.0f, 1.0f);
        real rim = clamp(1.0f - lasts * 9.0f, 0.0f, 1.0f);
        real vein = max(1.0f - abs(face.y - 0.55f) * 7.0f, 0.0f);
        real veined = 0.6f - 0.55f * paint.metal + 1.5f * near * near * near + 1.7f * vein * vein * vein;
        real coal = near * near * (0.6f + 3.5f * near * near) * veined * state.y;
        real molten = (1.0f + state.y * (0.4f + 2.0f * state.y * near * near)) *
                      (0.55f + 0.42f * veined + 0.9f * face.w) * charred;
        real amount = scorch * (mix(molten, coal, paint.chars) + marks + 13.0f * rim * rim * rim);
        real warmth =
            0.3f + 0.4f * near * near * near + 0.3f * rim + (1.0f - paint.chars) * 0.35f * scorch * scorch * near;
        real4 glow = developed(amount * gain_of(1.0f / (amount + knee)), hue_at(warmth, hues), hues);
        colour = xyz(glow) + mix(colour, real3(paint.ash), 0.86f * charred) * (1.0f - glow.w);
    }
    return colour;
}

// Letters of grains, with a fine, bright outline.
SHADE real4 draw_grains(Cell cell, Table faces, SPARSE real4 state, real marks, Table own, Paint paint, Ramp hues) {
    real4 face = nearby(faces, cell, paint.shift_x, paint.shift_y);
    real cover = cover_of(face, state, paint);
    real3 colour = real3(0.0f);
    if (anywhere(cover > 0.0f)) {
        real level = mix(level_of_face(face, state.w, paint), 1.15f, face.w * paint.bevel_share);
        colour = heated(lit(ink_at(cell, face.x, own, paint), level, paint), face, state, marks, paint, hues);
    }
    return real4(colour, 1.0f) * cover;
}

// Metal is lit from the upper left, and its bevel also by any embers near it. `embers` is from ember_light.
SHADE real4 draw_metal(Cell cell, Table faces, Table bevels, SPARSE real4 state, real3 embers, real marks, Table own,
                       Paint paint, Ramp hues) {
    real4 face = nearby(faces, cell, paint.shift_x, paint.shift_y);
    real cover = cover_of(face, state, paint);
    real3 colour = real3(0.0f);
    if (anywhere(cover > 0.0f)) {
        real2 slope = xy(nearby(bevels, cell, paint.shift_x, paint.shift_y)) * 2.0f - 1.0f;
        real bevel = face.w * paint.bevel_share;
        real facing = -0.5f * slope.x - 0.86f * slope.y;
        real edge = mix(1.15f, (0.6f + 0.55f * state.w) * (0.6f + facing * (0.75f + 0.25f * facing)), paint.metal);
        real level = mix(level_of_face(face, state.w, paint), edge, bevel);
        colour = lit(ink_at(cell, face.x, own, paint), level, paint);

        real toward = min(1.5f * max(dot(slope, xy(embers)) + 0.15f * embers.z, 0.0f) +
                              paint.rim * smoothstep(0.1f, 1.0f, 0.85f * slope.x + 0.5f * slope.y),
                          1.0f);
        real3 warm = real3(paint.gold) * (0.5f + 0.5f * state.w) + 0.2f * toward * toward * toward * state.w;
        real firelit = 0.42f * embers.z * embers.z * paint.texture_share * paint.metal;
        colour *= mix(real3(1.0f), 0.45f + 0.7f * real3(paint.gold), firelit);
        colour = heated(min(mix(colour, warm, bevel * toward * paint.metal), 1.0f), face, state, marks, paint, hues);
    }
    return real4(colour, 1.0f) * cover;
}
