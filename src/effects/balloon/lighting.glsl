// Foil in a bright studio, and the wall behind it.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/inflation/studio.glsl"
#include "effects/toolkit/light.glsl"
#include "effects/toolkit/solids/surfaces.glsl"
#include "kernel/noise.glsl"

struct Paint {
    float plain;
    float shine;       // the strength of the highlights and the shading on plainly coloured foil
    float neighbours;  // how strongly a balloon's sides reflect the letters beside it
    float per_height;
    float blur;
    uint key;
};

SHADE real4 wall(Cell cell, float3 colour, float daylight) {
    real2 aside = (cell.uv - real2(0.46f, 0.32f)) * real2(1.0f, 0.85f);
    real pool = exp(-3.0f * dot(aside, aside));
    return real4(real3(colour) * mix(0.3f + 0.85f * pool, 0.86f + 0.15f * pool, daylight), 1.0f);
}

// Tall soft boxes with dark gaps between them, each brightest at one edge.
KERNEL real soft_boxes(real3 view, real blur) {
    real left =
        band(view.x + 0.48f, 0.26f, blur) * band(view.y + 0.2f, 0.55f, blur + 0.05f) * (0.55f - 1.9f * (view.x + 0.3f));
    real right =
        band(view.x - 0.42f, 0.15f, blur) * band(view.y + 0.05f, 0.5f, blur + 0.06f) * (0.2f + 1.6f * (view.x - 0.2f));
    real below = band(view.y - 0.62f, 0.1f, blur + 0.02f) * 0.7f;
    return (2.2f * left + 2.0f * right + below + 1.3f * band(view.y + 0.8f, 0.1f, blur + 0.03f)) *
           smoothstep(-0.3f, 0.2f, view.z);
}

SHADE real4 foil(Cell cell, SPARSE real4 relief, real4 colour, real4 traits, Paint paint, Studio studio) {
    real3 baked = held_in(relief);
    real3 state = held_in(traits);
    real2 slope = turned(xy(baked) * 2.0f - 1.0f, xy(state));
    if (anywhere(state.z > 0.0f)) {
        // Limp foil is crumpled into ridges that cross.
        real2 place = cell.place * paint.per_height;
        Noise first = simplex(real2(place.x * 1.6f + place.y * 1.2f, place.y * 3.6f - place.x * 2.0f), paint.key);
        Noise second = simplex(real2(place.x * 4.6f - place.y * 2.5f, place.y * 2.0f + place.x * 1.4f), paint.key + 1u);
        real2 crumpled =
            slope * 0.5f + (first.gradient * sign(first.value) + second.gradient * sign(second.value)) * 0.09f;
        slope = mix(slope, crumpled * inversesqrt(1.0f + dot(crumpled, crumpled)), state.z);
    }
    // Foil is never quite taut, so what it mirrors wavers as it moves.
    slope += simplex(cell.place * (2.6f * paint.per_height), paint.key + 2u).gradient *
             (0.028f * (1.0f - dot(slope, slope)));
    real3 normal = with_height(slope);
    real3 view = mirrored_view(normal);
    real3 studio_part = studio_light(view, studio, paint.blur + 0.01f);
    real3 turned_view =
        real3(view.x * studio.turn.x + view.z * (studio.turn.y + 0.2f * sin(2.3f * cell.place.x * paint.per_height)),
              view.y, view.z);
    real light =
        0.08f * studio_part.y * studio_part.y + soft_boxes(turned_view, paint.blur) + 0.022f +
        0.19f * smoothstep(0.55f, 1.3f, view.z - 0.5f * view.y) +
        0.9f * band(view.z + 0.55f, 0.1f, paint.blur + 0.2f) * smoothstep(0.4f, -0.6f, view.y - 0.6f * abs(view.x));
    real3 own = held_in(colour);
    real3 tone = decoded(own);
    // The foil's colour is more saturated in its shadows, as if the light there had been tinted by an earlier bounce.
    tone = mix(tone * sqrt(tone), tone, 0.45f + 0.55f * min(light, 1.0f));
    // Where foil faces foil, light is tinted twice.
    real3 reflected = tone * light;
    if (anywhere(view.z < 0.3f && colour.w > 0.0f)) {
        real beside = smoothstep(0.6f, 0.9f, abs(view.x) / (length(xy(view)) + 1e-3f)) *
                      smoothstep(-0.3f, 0.5f, sin((4.0f * cell.place.y + 2.0f * cell.place.x) * paint.per_height));
        real streaks = smoothstep(0.2f, 0.9f, sin(6.0f * view.z + 4.0f * view.x));
        reflected = mix(reflected, tone * tone * (0.1f + 0.6f * light + 0.6f * streaks),
                        smoothstep(0.3f, -0.2f, view.z) * max(baked.z, paint.neighbours * beside));
    }
    real3 metal = exposed(reflected * (2.3f - 0.3f * (tone.x + tone.y + tone.z)) + 0.17f * max(light - 1.0f, 0.0f));
    if (paint.plain > 0.0f) {
        real shaded = smoothstep(0.6f, 0.85f, slope.y) * smoothstep(0.9f, 1.0f, colour.w);
        real3 plain = mix(own * (1.0f - 0.3f * paint.shine * shaded), real3(1.0f),
                          0.7f * paint.shine * smoothstep(2.6f, 3.4f, light));
        metal = mix(metal, plain, paint.plain);
    }
    return real4(metal, 1.0f) * min(colour.w, 1.0f);
}

SHADE real shadowed(Cell cell, Table front, float2 canvas, float4 written, float2 cast_by) {
    real2 place = cell.place - cast_by;
    return select(distance_to_box(place, written) < 0.0f, lookup(front, place / real2(canvas)).w, real(0.0f));
}

SHADE real4 show_shadow(SPARSE CUBIC real shade, float strength) { return real4(0.0f, 0.0f, 0.0f, shade * strength); }

// A Streak has soft edges, so it is drawn too strong and show_scraps then clamps it, which leaves a crisp edge.
SCATTER Streak draw_scrap(real4 ends, real4 colour, real radius) {
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    streak.radius = radius;
    streak.colour = colour * (3.0f * colour.w * colour.w);
    return streak;
}

SHADE real4 show_scraps(Cell cell, SPARSE real4 sum, float4 box, float per_margin) {
    return sum * (near_box(cell.place, box, per_margin) / max(sum.w, 1.0f));
}
