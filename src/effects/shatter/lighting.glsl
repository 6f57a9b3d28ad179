// Thick glass and stone in a dark studio. A shard's `traits` are its tilt (x and y), and how far it has cracked (z).
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/inflation/studio.glsl"
#include "effects/toolkit/light.glsl"
#include "effects/toolkit/solids/surfaces.glsl"
#include "kernel/noise.glsl"

struct Paint {
    int is_stone;
    float plain;
    float per_height;
    float sheen;  // the phase of a light that passes over the faces
    float fill;   // light within the faces, without which small letters are only outlines
    float wall;   // the opacity of one pixel's depth of a glass side
    uint key;
};

// Shafts of light from the upper left.
SHADE real4 beams(Cell cell, float3 colour, float daylight, uint key) {
    real2 from_lamp = cell.uv - real2(0.1f, -0.7f);
    real shafts = 0.55f + 0.45f * simplex(real2(7.0f * from_lamp.x / from_lamp.y, 0.5f), key).value;
    real2 aside = (cell.uv - real2(0.48f, 0.42f)) * real2(1.0f, 0.9f);
    real lit = exp(-4.5f * dot(aside, aside)) + 1.6f * shafts * smoothstep(0.7f, -0.3f, cell.uv.y) *
                                                    smoothstep(0.45f, 0.0f, abs(from_lamp.x / from_lamp.y - 0.35f));
    return real4(real3(colour) * mix(0.4f + 1.15f * lit, 0.9f + 0.07f * lit, daylight), 1.0f);
}

// The height of the stone's roughness, in letter heights.
SHADE real rough_stone(Cell cell, float per_height, uint key) {
    real2 place = cell.place * per_height;
    return 0.014f * abs(fractal_noise(place * 2.6f, 3, key)) + 0.0028f * fractal_noise(place * 20.0f, 3, key + 1u);
}

SHADE Lit light(Cell cell, SPARSE real4 relief, real4 colour, real4 traits, Paint paint, Studio studio) {
    real3 baked = held_in(relief);
    real3 state = held_in(traits);
    real2 bevel = xy(baked) * 2.0f - 1.0f;
    real steepness = length(bevel);
    real2 slope = bevel + xy(state) * (1.0f - steepness);
    real3 normal = with_height(slope);
    real3 own = held_in(colour);
    real3 tone = decoded(own);
    real crack = baked.z * state.z;
    real cover = min(colour.w, 1.0f);
    real key = dot(normal, real3(-0.52f, -0.55f, 0.65f));
    real4 front = real4(0.0f);
    real4 side = real4(0.0f);
    if (paint.is_stone == 1) {
        front = real4(exposed(tone * ((0.1f + 2.6f * max(key, 0.0f) * max(key, 0.0f)) * (1.0f - 0.9f * crack))), 1.0f);
        side = real4(exposed(tone * (0.14f + 0.7f * max(-bevel.y, 0.0f))), 1.0f);
    } else {
        real2 place = cell.place * paint.per_height;
        real along = place.x * 0.8f + place.y * 0.55f;
        real edge = smoothstep(0.05f, 0.2f, steepness);
        // A bevel shows the studio twice: off its surface, and off the back of the glass, bent the other way.
        real tilted = smoothstep(0.12f, 0.45f, length(xy(state)));
        real3 outer = real3(0.0f);
        real3 inner = real3(0.0f);
        if (anywhere(cover > 0.0f && edge + tilted > 0.0f)) outer = studio_light(mirrored_view(normal), studio, 0.14f);
        if (anywhere(cover > 0.0f && edge > 0.0f)) {
            real2 bent = turned(slope, real2(cos(along + 2.6f), sin(along + 2.6f))) * 0.92f;
            inner = studio_light(mirrored_view(with_height(bent)), studio, 0.1f);
        }
        real pass = sin(2.1f * along - paint.sheen + 7.0f * (state.x + state.y) + 5.0f * bevel.x);
        real face = paint.fill + 0.004f + 0.08f * smoothstep(0.45f, 0.49f, pass) * smoothstep(1.1f, 0.3f, pass) +
                    0.018f * smoothstep(-1.0f, 1.0f, pass);
        tone = tone * (2.2f - 0.55f * (tone.x + tone.y + tone.z));
        real3 glow = tone * tone * (0.5f * face) +
                     tone * (0.4f * face + crack * crack * (0.3f + 7.0f * pass * pass * pass * pass + 4.0f * tilted)) +
                     outer * tone *
                         (0.3f * edge * (1.0f - 0.6f * tilted) * (0.6f + 0.5f * sin(3.1f * place.y - 1.7f * place.x))) +
                     outer * outer * mix(tone, real3(1.0f), 0.5f) * (0.3f * tilted * (1.0f - edge)) +
                     inner * inner * mix(tone, real3(1.0f), 0.55f) *
                         (1.2f * edge * smoothstep(0.0f, 0.25f, sin(3.3f * along + 8.0f * steepness))) +
                     (tone * 0.7f + 0.3f) * ((0.7f + 2.6f * max(dot(bevel, real2(-0.7f, -0.7f)), 0.0f)) *
                                             smoothstep(0.66f, 0.77f, steepness)) +
                     (0.3f + 1.6f * smoothstep(0.1f, 0.18f, state.x) * real3(studio.warm)) * (crack * crack * crack);
        real3 seen = exposed(glow);
        front = real4(seen, mix(largest(seen), 1.0f, 0.05f + 0.5f * edge));
        real walled = paint.wall * max(smoothstep(0.45f, 0.7f, steepness), crack * crack * 0.6f);
        if (anywhere(cover * walled > 0.0f)) {
            real streaks = smoothstep(0.2f, 1.0f, sin(3.0f * along + 4.0f * bevel.x + 2.5f * bevel.y));
            side = real4(exposed(tone * tone * (0.12f + 0.7f * edge * streaks + 2.0f * crack)), 1.0f) * walled;
        }
    }
    // Plain letters show their cracks, and catch the light as they turn.
    real turn = dot(xy(state), real2(-0.7f, -0.7f));
    real3 plain = mix(own * (1.0f - 0.75f * max(-turn, 0.0f)), real3(1.0f), 0.7f * max(turn, 0.0f));
    plain = mix(plain, mix(real3(1.0f), own * 0.35f, smoothstep(0.55f, 0.75f, own.y)), 0.7f * crack);
    Lit result;
    result.front = mix(front, real4(plain, 1.0f), paint.plain) * cover;
    result.side = mix(side, real4(own * 0.65f, 1.0f), paint.plain) * (cover * cover);
    return result;
}

SHADE real brightness(Cell cell, Table front, float2 canvas, float4 written) {
    return select(distance_to_box(cell.place, written) < 0.0f, lookup(front, cell.place / real2(canvas)).y, real(0.0f));
}

SHADE real4 show_haze(SPARSE CUBIC real light, float3 colour) {
    return as_light(real3(colour) * real3(colour) * (0.22f * light));
}

SCATTER Streak draw_glint(real4 ends, real3 traits) {
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    streak.radius = traits.x;
    streak.colour = real4(1.0f - traits.z, traits.z, 0.0f, 0.0f) * traits.y;
    return streak;
}

// `light` holds the chips (x), which show anywhere, and the cracks (y), which show only on the letters.
SHADE real4 show_glints(Cell cell, SPARSE real2 light, real letters, Table tints, float4 tinted_area, float4 colour,
                        Paint paint, float4 box, float per_margin) {
    real4 own = own_or(real4(colour), tint_at(tints, tinted_area, cell.place));
    real chip = 1.0f - exp(-light.x);
    real crack = (1.0f - exp(-light.y)) * letters;
    real4 bright = mix(own, real4(own.w), paint.is_stone == 1 ? real(0.0f) : chip * chip);
    real4 line =
        paint.is_stone == 1 || paint.plain > 0.5f ? real4(xyz(own) * 0.25f, own.w) : mix(own, real4(own.w), 0.7f);
    return (bright * chip + line * (crack * (1.0f - chip))) * near_box(cell.place, box, per_margin);
}
