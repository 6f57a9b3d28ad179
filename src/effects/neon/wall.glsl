// The wall, and the tubes' light on it or on the user's picture.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/noise.glsl"

struct Masonry {
    float per_side;
    float pixel;
    int kind;  // 0 for brick, 1 for concrete and 2 for tile
    uint key;
};

struct Spill {
    float4 box;
    float per_margin;
    float on_wall;
    float in_air;
    float dimming;
    float gloss;
};

// The wall's low-frequency noise: how far the joints are displaced (x and y), the grime (z), and lumps in the surface
// (w).
SHADE real4 wall_stains(Cell cell, Masonry masonry) {
    real2 place = cell.place * masonry.per_side;
    return real4(fractal_noise(place * 17.0f, 2, masonry.key), fractal_noise(place * 19.0f, 2, masonry.key + 1u),
                 fractal_noise(place * real2(3.5f, 2.2f), 5, masonry.key + 2u),
                 fractal_noise(place * real2(20.0f, 31.0f), 3, masonry.key + 3u));
}

// Returns the height of the wall's surface in thousandths of a canvas unit (x), and its albedo (y).
SHADE real2 wall_surface(Cell cell, CUBIC real4 stains, Masonry masonry) {
    real2 place = cell.place * masonry.per_side;
    float soft = masonry.pixel * masonry.per_side;
    real grain = simplex(place * real2(62.0f, 85.0f) + xy(stains), masonry.key).value;
    real grit = simplex(place * 170.0f + grain * 0.6f, masonry.key + 4u).value * (soft < 0.002f ? 1.0f : 0.0f);
    if (masonry.kind == 1) {
        real2 within = abs(fract(place * real2(1.15f, 2.3f) + real2(0.27f, 0.35f)) - 0.5f) / real2(1.15f, 2.3f);
        real seam = smoothstep(0.0f, 0.003f + soft, min(0.4348f - within.x, 0.2174f - within.y));
        real hole = smoothstep(0.008f, 0.012f + soft, length(within - real2(0.31f, 0.125f)));
        real pit = smoothstep(0.95f, 1.25f, grain + 0.9f * stains.w);
        return real2(1.5f * seam + 4.0f * hole + 0.5f * stains.w + 0.12f * grain + 0.07f * grit - 0.8f * pit,
                     (0.62f + 0.34f * stains.z + 0.08f * stains.w + 0.05f * grit - 0.3f * pit) *
                         (0.2f + 0.3f * seam + 0.5f * hole));
    }
    float rough = masonry.kind == 0 ? 1.0f : 0.0f;
    real2 size = mix(real2(0.17f, 0.085f), real2(0.158f, 0.056f), rough);
    real2 laid = (place + xy(stains) * (0.0013f * rough)) / size;
    real row = floor(laid.y);
    laid.x += 0.5f * row + 0.16f * rough * random1(hashed(real2(row, 7.0f), masonry.key));
    real4 own = random4(hashed(floor(laid), masonry.key));
    real2 within = (fract(laid) - 0.5f) * size;
    real2 past = abs(within) - size * 0.5f + 0.008f;
    real inside = 0.008f - length(max(past, 0.0f)) - min(max(past.x, past.y), 0.0f) +
                  rough * (0.0009f * grain + 0.0004f * grit + 0.002f * stains.w - 0.0016f - 0.0016f * own.w -
                           0.004f * smoothstep(0.35f, 0.7f, stains.y));
    real face = smoothstep(0.0014f - 0.6f * soft, 0.0034f + 0.6f * soft, inside);
    real tilt = dot(within, real2(own.y, own.z) - 0.5f) * 30.0f;
    if (masonry.kind != 0) {
        return real2(
            2.0f * smoothstep(0.0f, 0.012f + soft, inside) + face * (tilt + 0.12f * stains.x),
            mix(0.42f, 0.74f + 0.1f * own.x + 0.06f * stains.z, smoothstep(0.0015f - soft, 0.0025f + soft, inside)));
    }
    real pit = smoothstep(0.6f, 0.9f, 0.8f * grain + 0.3f * grit + 0.7f * stains.w);
    return real2(face * (2.2f + 2.4f * own.w + tilt + 2.6f * abs(stains.w) + 1.5f * stains.x - 1.3f * pit) +
                     0.45f * grain + (0.3f + 0.3f * stains.x) * grit,
                 mix(0.2f + 0.25f * smoothstep(0.0015f, -0.003f, inside),
                     0.37f + 0.32f * own.x * own.x + 0.24f * stains.w + 0.16f * stains.x - 0.26f * pit, face) *
                     (1.05f + 0.85f * stains.z + 0.17f * grit + 0.12f * grain));
}

// Returns the wall's albedo (x), and its normal's x and y, mapped to 0 to 1 (y and z).
SHADE real4 wall_relief(Cross height, real2 surface, Masonry masonry) {
    real2 slope =
        real2(height.west - height.east, height.north - height.south) * (0.0005f / (masonry.pixel * masonry.per_side));
    return real4(surface.y, xy(normalize(real3(slope, 1.0f))).x * 0.5f + 0.5f,
                 normalize(real3(slope, 1.0f)).y * 0.5f + 0.5f, 1.0f);
}

// A dim lamp shines from the upper left. By day the wall is lit more evenly.
SHADE real4 unlit_wall(Cell cell, real3 relief, float3 colour, float daylight) {
    real2 aside = cell.uv - real2(0.35f, 0.3f);
    real facing = 1.0f - 1.0f * (relief.y - 0.5f) - 2.2f * (relief.z - 0.5f);
    real night = (0.35f + 1.15f * relief.x) * max(facing, 0.2f) / (0.9f + 2.4f * dot(aside, aside));
    real day = (0.62f + 0.48f * relief.x) * (0.8f + 0.2f * facing) * (1.0f - 0.1f * dot(aside, aside));
    return real4(real3(colour) * mix(night, day, daylight), 1.0f);
}

// Draws the light that one node emits. Its total is the gas's brightness times the area of tube that the node stands
// for, whatever the disc's radius. 2.55 is 8 / pi.
SCATTER Disc draw_lamp(real4 place, real4 gas, Table tints, float4 tinted_area, float radius, float least_radius) {
    Disc disc;
    disc.centre = xy(place);
    disc.radius = radius;
    real3 colour = decoded(tinted(xyz(gas), tint_at(tints, tinted_area, disc.centre)));
    disc.colour = real4(colour * (gas.w * max(place.z, least_radius) * place.w * (2.55f / (radius * radius))), 1.0f);
    return disc;
}

SCATTER Streak draw_shadow(real4 ends, real radius, float usual_radius) {
    Streak streak;
    real2 cast_by = real2(1.1f, 3.0f) * usual_radius;
    streak.tail = xy(ends) + cast_by;
    streak.head = zw(ends) + cast_by;
    streak.radius = radius + 1.1f * usual_radius;
    streak.colour = real4(radius / usual_radius * min(length(streak.head - streak.tail) / streak.radius + 0.05f, 1.0f));
    return streak;
}

SHADE real3 irradiance(real3 near, CUBIC real3 middle, CUBIC real3 far, CUBIC real3 furthest, float far_share) {
    return near * 0.19f + middle * 0.4f + far * (0.12f + 0.13f * far_share) + furthest * (0.1f * far_share);
}

SHADE real3 halo(real3 tight, CUBIC real3 near) { return tight * 0.42f + near * 0.15f; }

SHADE real strength(real3 light) { return light.x + light.y + light.z; }

// The direction along the wall toward the light, estimated from the light's gradient. It is short under a tube, where
// the light falls straight on, and longer further off, where the light grazes the wall.
SHADE real2 way_to_light(Cross light) {
    real2 rise = real2(light.east - light.west, light.south - light.north);
    return rise / (length(rise) + 0.12f * light.here + 1e-6f);
}

SHADE real3 falling(CUBIC real3 light, real shadow, Spill spill) {
    return light * (spill.on_wall * (1.0f - 0.78f * min(1.3f * shadow, 1.0f)));
}

SHADE real4 lit_wall(real3 light, real2 way, SPARSE CUBIC real3 halo, SPARSE real3 relief, Spill spill) {
    real facing = dot(real2(relief.y, relief.z) - 0.5f, way);
    real shine = max(facing * 2.6f - 0.35f, 0.0f);
    real shade = relief.x * relief.x * max(4.0f + 22.0f * facing + 30.0f * max(facing - 0.12f, 0.0f), 0.3f) *
                     (1.0f - 0.55f * spill.gloss) +
                 14.0f * spill.gloss * shine * shine;
    // A wall is never a pure colour, so it pales the light a little.
    return as_light(exposed((light + (light.x + light.y + light.z) * 0.006f) * shade + halo * spill.in_air));
}

// The tubes' light on the user's picture. The faintest light is dropped, so that most of a transparent frame stays
// clear. The picture is also darkened round the tubes, as it would be by a camera that is exposed for the sign.
SHADE real4 lit_picture(Cell cell, SPARSE real3 light, SPARSE CUBIC real3 halo, real3 picture, Spill spill) {
    real3 lit = exposed(light * (decoded(picture) * 2.6f + 0.55f) + halo * spill.in_air);
    real4 colour = as_light(lit * smoothstep(0.01f, 0.3f, largest(lit)));
    colour.w = mix(colour.w, 1.0f,
                   spill.dimming * smoothstep(0.05f, 0.5f, largest(picture)) * (1.0f - exp(-16.0f * largest(light))));
    return colour * near_box(cell.place, spill.box, spill.per_margin);
}
