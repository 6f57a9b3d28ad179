// The paper, and the ink on it.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/noise.glsl"

struct Paint {
    float4 ink;
    float4 accent;
    float4 tinted_area;
    float written;
    float sharpness;  // 1 over the share of the writing time in which ink fades in behind the nib
    float age;
    float writing_time;
    float drying;
    float bleed;
    float solid;
    float pulse;
    float2 light;  // the direction toward the window, which lights the paper
    float per_height;
    uint key;
};

SCATTER Streak draw_fibre(Cell cell, float4 area, float longest, float radius, uint key) {
    real4 own = random4(hashed(hashed(cell.number + key)));
    Streak streak;
    streak.tail = xy(area) + random2(hashed(cell.number + key)) * zw(area);
    streak.head = streak.tail + real2(cos(6.2832f * own.x), sin(6.2832f * own.x)) * (longest * (0.3f + 0.7f * own.y));
    streak.radius = radius;
    streak.colour = real4(0.2f + own.z * own.z);
    return streak;
}

// Returns the light that falls on the paper (x), and the shading of the paper's gentle wrinkles (y).
SHADE real2 window_light(Cell cell, uint key) {
    real2 aside = (cell.uv - real2(0.42f, 0.44f));
    real across = aside.x * 0.45f - aside.y * 0.8f;
    real beam = smoothstep(0.8f, 0.28f, abs(across + 0.02f));
    return real2(
        (0.62f + 0.38f * beam) * (1.0f - 0.36f * dot(aside, aside)) + 0.022f * fractal_noise(cell.place * 6.0f, 4, key),
        dot(simplex(cell.place * 22.0f, key).gradient, real2(0.002f, 0.0025f)));
}

// Low light shows the paper's texture. Its shadows are warmer than its highlights.
SHADE real4 paper(Cell cell, CUBIC real2 light, real fibres, float3 colour, float per_side, float pixel, uint key) {
    real2 place = cell.place * per_side;
    real2 tooth =
        simplex(real2(place.x * 52.0f + place.y * 23.0f, place.y * 71.0f - place.x * 17.0f), key).gradient * 0.6f +
        simplex(real2(place.x * 110.0f - place.y * 90.0f, place.y * 125.0f + place.x * 80.0f), key + 1u).gradient *
            (pixel < 0.002f ? 0.42f : 0.0f);
    float contrast = (pixel < 0.003f ? 0.012f : 0.004f) * (colour.y < 0.4f ? 3.0f : 1.0f);
    real lit = light.x + light.y + contrast * (dot(tooth, real2(0.6f, 0.8f)) - 13.0f * fibres);
    return real4(real3(colour) * (real3(lit) + real3(0.02f, -0.02f, -0.1f) * (1.0f - lit)), 1.0f);
}

// The height of wet ink, which is greater where it has pooled. `times` is the result of map_of() in course.hpp.
SHADE real dome(real depth, real2 times, float half_width) {
    real inside = clamp(depth / half_width, 0.0f, 1.0f);
    return inside * (2.0f - inside) * (0.55f + 0.4f * min(times.y, 2.0f));
}

// Bakes the ink's surface. Returns its slope, mapped to 0 to 1 (x and y), the density of dry ink (z), and how soon
// bleeding ink reaches the cell, where 1 is at once (w). Inside a stroke w falls again, which marks where the ink is
// deep enough to show a highlight. Dye gathers at the edge of a stroke as it dries, and bleeds furthest along fibres.
SHADE real4 ink_surface(Cell cell, Cross dome, real depth, real2 times, real fibres, float stroke, float per_height,
                        float furthest, float pixel, uint key) {
    real2 slope = real2(dome.west - dome.east, dome.north - dome.south) * (0.11f * stroke / pixel);
    real2 place = cell.place * per_height;
    real grain = 0.13f * simplex(place * 38.0f, key).value + 0.08f * simplex(place * 90.0f, key).value +
                 0.14f * simplex(place * 5.0f, key).value - 0.14f * min(fibres, 1.0f);
    real density = 0.42f * times.y + 0.3f * smoothstep(0.2f * stroke + pixel, 0.0f, depth) + grain;
    real reach = furthest *
                 (0.36f + 0.14f * simplex(place * 14.0f, key).value + 0.85f * smoothstep(0.1f, 2.0f, fibres)) *
                 min(times.y, 1.6f);
    real soon = max(1.0f + min(depth, 0.0f) * per_height / reach, 0.0f) -
                0.3f * smoothstep(0.12f * stroke, 0.34f * stroke, depth);
    return real4(slope * 0.5f + 0.5f, real2(density, soon)) * step(-3.0f * furthest, depth * per_height);
}

// How far ink has crept into the paper, from 0 to 1. By Washburn's law, that goes as the square root of the time.
KERNEL real crept(real seconds) { return sqrt(clamp(seconds * 0.4f, 0.0f, 1.0f)); }

SHADE real4 show_ink(Cell cell, SPARSE real coverage, SPARSE real4 surface, real2 times, real2 state, Table tints,
                     Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real4 ink = own_or(real4(paint.ink), tint);
    real4 thin = own_or(real4(paint.accent), tint);
    real shown = clamp((paint.written - times.x) * paint.sharpness, 0.0f, 1.0f) * state.x;
    real seconds = paint.age - (0.05f + 0.94f * times.x) * paint.writing_time;

    real front = surface.w - 1.0f + crept(seconds) * (0.5f * min(paint.bleed, 2.0f));
    real feather = smoothstep(0.0f, 0.6f, front) * min(0.75f + 0.15f * paint.bleed, 0.9f) +
                   0.75f * paint.pulse * smoothstep(0.0f, 0.5f, surface.w);

    real2 slope = xy(surface) * 2.0f - 1.0f;
    real wet =
        smoothstep(0.0f, 0.35f,
                   0.3f + 0.55f * times.y * times.y - 1.7f * seconds / (paint.drying + 1e-3f) - 0.25f * length(slope));
    wet = max(wet * step(0.01f, paint.drying), max(0.8f * state.y, paint.pulse));
    real density = mix(min(surface.z + 0.3f * wet, 1.25f), 1.0f, paint.solid);
    real4 colour = mix(mix(thin, ink, 0.5f) * 0.8f, ink, min(density * 1.15f, 1.0f));
    colour = real4(xyz(colour) * (1.0f - 1.6f * max(density - 0.8f, 0.0f) * (1.0f - paint.solid) *
                                             max(1.0f - 1.25f * ink.y, 0.0f)),
                   colour.w);

    // The wet surface reflects the window, but only well inside its edge. Dry ink keeps a faint sheen.
    real toward = dot(slope, real2(paint.light));
    real aside = dot(slope, real2(paint.light.y, -paint.light.x));
    real window = smoothstep(0.115f, 0.05f, abs(toward - 0.16f)) * smoothstep(0.17f, 0.07f, abs(aside)) *
                  smoothstep(0.97f, 0.8f, surface.w);
    real sheen = smoothstep(-0.05f, 0.45f, toward);
    real gleam = wet * (0.95f * window + 0.02f * sheen) + 0.03f * sheen * (1.0f - paint.solid);
    colour = mix(colour, real4(colour.w), gleam * smoothstep(0.8f, 1.0f, coverage));
    return mix(mix(thin, ink, 0.7f) * min(feather, 1.0f), colour, coverage) * shown;
}

// Draws the loose dye, with a grain where it settles in the paper's hollows.
SHADE real4 show_wash(Cell cell, SPARSE CUBIC real dye, Table tints, Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real density = dye * (1.0f + 0.2f * simplex(cell.place * (paint.per_height * 42.0f), paint.key).value);
    return mix(own_or(real4(paint.accent), tint), own_or(real4(paint.ink), tint), smoothstep(0.2f, 1.5f, density)) *
           max(1.0f - exp(-1.8f * density), 0.0f);
}
