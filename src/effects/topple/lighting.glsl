// The letters' materials under a lamp at the upper left, and the backdrop that they stand on.
#include "effects/toolkit/light.glsl"
#include "effects/toolkit/solids/surfaces.glsl"
#include "kernel/voronoi.glsl"

struct Paint {
    int kind;  // 0 for plastic, 1 for wood, 2 for concrete and 3 for jelly
    float plain;
    float3 bounced;  // the floor's colour
    float floor_y;
    float per_height;
};

// A floor that curves up into a wall, with a pool of light on it.
SHADE real4 cove(Cell cell, float3 colour, float horizon, float daylight) {
    real2 aside = (cell.uv - real2(0.42f, 0.62f)) * real2(1.0f, 1.25f);
    real pool = exp(-2.6f * dot(aside, aside));
    real on_floor = smoothstep(horizon - 0.1f, horizon + 0.12f, cell.uv.y);
    return real4(real3(colour) *
                     mix(0.35f + pool * (0.6f + 0.45f * on_floor), 0.8f + pool * (0.13f + 0.1f * on_floor), daylight),
                 1.0f);
}

// The material's texture: the height of its surface in letter heights (x), and its lightness (y).
SHADE real2 grain(Cell cell, float2 centre, float per_height, int kind, uint key) {
    real2 place = (cell.place - centre) * per_height;
    if (kind == 1) {
        real rings = fract(place.x * 11.0f + 1.3f * simplex(place * real2(2.2f, 0.55f), key).value);
        real streaks = simplex(place * real2(70.0f, 2.5f), key).value;
        real late_wood = smoothstep(0.55f, 0.9f, rings) * smoothstep(1.0f, 0.92f, rings);
        return real2(0.0005f * streaks - 0.001f * late_wood,
                     0.6f - 0.28f * late_wood + 0.1f * streaks + 0.25f * fractal_noise(place * 9.0f, 3, key));
    }
    if (kind == 2) {
        Site pore = nearest_site(place * 13.0f, key);
        real pit = smoothstep(0.2f * pore.chance.x * pore.chance.x + 0.01f, 0.0f, length(pore.offset));
        real sand = fractal_noise(place * 45.0f, 2, key);
        return real2(0.0011f * sand - 0.008f * pit + 0.004f * fractal_noise(place * 6.0f, 3, key),
                     0.55f + 0.3f * fractal_noise(place * 2.5f, 4, key) + 0.1f * sand - 0.5f * pit);
    }
    // Moulded plastic is never quite flat, which shows in what it mirrors.
    return real2(0.012f * simplex(place * 1.3f, key).value, 0.5f);
}

SHADE Lit light(Cell cell, SPARSE real4 relief, real4 colour, real4 traits, Paint paint) {
    real3 baked = held_in(relief);
    real3 normal = with_height(turned(xy(baked) * 2.0f - 1.0f, xy(held_in(traits))));
    real3 paint_colour = held_in(colour);
    real3 albedo = decoded(paint_colour);
    real3 side_albedo = mix(albedo, albedo * albedo / (largest(albedo) + 1e-3f), 0.55f);
    real steepness = length(xy(normal));
    real2 outward = xy(normal) / (steepness + 0.02f);
    real low = smoothstep(1.1f, -0.1f, (paint.floor_y - cell.place.y) * paint.per_height);
    real3 bounced = decoded(real3(paint.bounced));

    real key = max(dot(normal, real3(-0.5f, -0.56f, 0.66f)), 0.0f);
    real3 view = normal * (2.0f * normal.z) - real3(0.0f, 0.0f, 1.0f);
    real soft_box = smoothstep(0.76f, 0.93f, dot(view, real3(-0.55f, -0.66f, 0.51f)));
    real strip = smoothstep(0.6f, 1.0f, dot(view, real3(0.93f, -0.2f, -0.3f)));
    real gloss = 0.85f * soft_box +
                 0.07f * smoothstep(0.012f, -0.012f, 1.2f * view.x + view.y + 0.5f * low - 0.16f) * (0.3f + low);
    real3 lit =
        real3(2.25f * key * key * (1.3f - 0.6f * low) + 0.3f + 0.5f * strip) + bounced * (2.0f * max(normal.y, 0.0f));
    if (paint.kind == 1) {
        // The paint has worn off the edges, and the sides never had any.
        side_albedo = real3(0.72f, 0.43f, 0.2f) * (0.55f + 0.9f * baked.z);
        albedo =
            mix(albedo * (0.7f + 0.6f * baked.z), side_albedo, smoothstep(0.85f, 1.05f, steepness + 0.9f - baked.z));
        gloss *= 0.12f;
    }
    if (paint.kind == 2) {
        albedo = albedo * (0.25f + 1.15f * baked.z);
        side_albedo = albedo;
        gloss = 0.0f;
        lit += 0.25f;
    }
    if (paint.kind == 3) {
        // Light passes through jelly, and comes out on the side away from the lamp.
        real through = smoothstep(-0.3f, 0.7f, dot(xy(normal), real2(0.55f, 0.83f)));
        lit = real3(0.45f + 0.9f * baked.z + 2.6f * through * normal.z);
        albedo = mix(albedo * albedo / (largest(albedo) + 1e-3f), albedo, 0.35f + 0.65f * through);
        gloss =
            2.2f * smoothstep(0.9f, 0.95f, dot(view, real3(-0.5f, -0.6f, 0.62f))) + 0.35f * strip + 0.06f * soft_box;
    }
    real sunlit = max(dot(outward, real2(-0.45f, -0.89f)), 0.0f);
    real3 side =
        encoded(min(side_albedo * (real3(paint.kind == 3 ? 0.5f : 0.2f) + 0.62f * sunlit + bounced * 0.4f), 1.0f));
    real cover = min(colour.w, 1.0f);
    Lit result;
    result.front = real4(mix(encoded(min(albedo * lit * 0.76f + gloss, 1.0f)), paint_colour,
                             paint.plain * (1.0f - 0.6f * smoothstep(0.55f, 0.8f, steepness))),
                         1.0f) *
                   cover;
    result.side = real4(mix(side, paint_colour * (0.7f + 0.2f * sunlit), paint.plain), 1.0f) * (cover * cover * cover);
    return result;
}
