// The liquid as a mirror, as enamel and as a lens.
#include "effects/chrome/surface.glsl"
#include "effects/toolkit/inflation/studio.glsl"
#include "effects/toolkit/light.glsl"

struct Paint {
    float4 ink;
    float4 tinted_area;
    float pixel;  // the size of a pixel, as a multiple of `unit`, which is half a stroke's width
    float unit;
    float roughness;
    float solid;
    float clarity;
    float lasting;
    float sees_behind;  // 1 where there is a picture to refract
    float2 canvas;
};

struct Room {
    float4 area;
    float floor_y;
    float per_height;
    float3 glow;
    float haze;
    float lamp;  // a light on the backdrop, which comes up with the words
};

// A seamless paper backdrop, with a pool of light behind the words.
SHADE real4 sweep(Cell cell, float3 colour, float daylight) {
    real2 aside = (cell.uv - real2(0.5f, 0.52f)) * real2(1.0f, 1.15f);
    real pool = exp(-4.2f * dot(aside, aside));
    return real4(real3(colour) * mix(0.3f + 1.2f * pool, 0.86f + 0.17f * pool, daylight), 1.0f);
}

// A clear liquid gathers light in the middle of its shadow.
SHADE real4 show_shadow(SPARSE CUBIC real shade, float strength, float clarity) {
    real caustic = clarity * smoothstep(0.55f, 1.0f, shade);
    return real4(real3(0.5f * caustic), 1.0f) * (shade * strength);
}

SHADE real4 surround(Cell cell, Table picture, CUBIC real4 haze, Room room) {
    real below = (cell.place.y - room.floor_y) * room.per_height;
    real4 image = lookup(picture, uv_in(room.area, real2(cell.place.x, 2.0f * room.floor_y - cell.place.y)));
    image = image * (0.42f * smoothstep(0.0f, 0.02f, below) * smoothstep(1.1f, -0.2f, below));
    real4 glow = as_light(real3(room.glow) * (largest(xyz(haze)) * room.haze) *
                          mix(real3(1.0f), xyz(haze) / (largest(xyz(haze)) + 1e-4f), 0.8f));
    real2 aside = cell.uv - real2(0.5f, 0.45f);
    glow += as_light(real3(room.glow)) * (room.lamp * smoothstep(0.2f, 0.0f, dot(aside, aside)));
    return image + glow * (1.0f - image.w);
}

SHADE real4 show_plain(Cell cell, SPARSE real coverage, real2 progress, Table tints, Paint paint, float share) {
    return own_or(real4(paint.ink), tint_at(tints, paint.tinted_area, cell.place)) *
           (coverage * share * progress.x * (1.0f - progress.y));
}

SHADE real4 show_liquid(Cell cell, SPARSE real3 shape, Table level, Table behind, Table tints, float4 area, Paint paint,
                        Studio studio) {
    real u = shape.x - skin;
    real2 gradient = real2(shape.y, shape.z);
    real steepness = length(gradient);
    real covered =
        clamp(0.5f + u / (paint.pixel * steepness + 1e-4f), 0.0f, 1.0f) * smoothstep(0.3f * skin, 0.6f * skin, shape.x);
    real4 colour = real4(0.0f);
    if (anywhere(covered > 0.0f)) {
        real thickness = max(u, 0.35f * paint.pixel * steepness);
        real3 normal = inflated_normal(thickness, gradient);
        real blur = min(0.8f * paint.pixel * inversesqrt(thickness + 1e-4f), 1.2f) + 0.9f * paint.roughness;
        real3 view = mirrored_view(normal);
        real3 light = studio_light(view, studio, blur);
        // Where the surface is steep it reflects the neighbouring liquid, which in turn reflects the studio.
        if (anywhere(covered > 0.0f && view.z < 0.75f)) {
            real2 aside = xy(view) * (paint.unit * 1.9f / (0.6f + 0.4f * length(xy(view))));
            real beside = lookup(level, uv_in(area, cell.place + aside)).x - skin;
            real mirrored =
                smoothstep(-0.04f, 0.04f + 0.2f * blur, beside - 0.9f * abs(view.z + 0.1f) * abs(view.z + 0.1f)) *
                smoothstep(0.75f, 0.45f, view.z);
            light = mix(light,
                        (real3(studio.cool) * 0.2f + 0.8f) *
                            (0.012f + 1.3f * band(beside - 0.2f + 0.4f * view.y, 0.05f, 0.05f + 0.3f * blur)),
                        0.85f * mirrored);
        }
        real4 own = own_or(real4(paint.ink), tint_at(tints, paint.tinted_area, cell.place));
        real3 ink = xyz(own) / max(own.w, 0.001f);

        // Anything polished mirrors all colours at a glancing angle.
        real glancing = (1.0f - normal.z) * (1.0f - normal.z);
        real fresnel = 0.04f + 0.5f * glancing * glancing;
        real3 tone = decoded(ink);
        real dullness = 1.0f - (tone.x + tone.y + tone.z) / 3.0f;
        real3 metal = exposed(light * mix(tone * (1.0f + 1.6f * dullness), real3(1.0f), fresnel) +
                              0.12f * max(largest(light) - 1.5f, 0.0f));
        colour = real4(metal, 1.0f);
        if (paint.solid > 0.0f) {
            real glint = smoothstep(1.7f, 4.0f, largest(light));
            real shaded = smoothstep(0.35f, 0.0f, largest(light)) * smoothstep(0.85f, 0.6f, normal.z) *
                          smoothstep(0.0f, 1.6f, u / (paint.pixel * steepness + 1e-4f));
            real3 enamel = mix(ink * (1.0f - 0.45f * shaded), real3(1.0f), 0.85f * glint);
            enamel = mix(enamel, encoded(real3(studio.cool)),
                         smoothstep(0.1f, 0.7f, -normal.x) * (paint.solid < 0.7f ? 0.6f : 2.0f * (1.0f - paint.solid)));
            colour = real4(mix(metal, enamel, paint.solid), 1.0f);
        }

        if (paint.clarity > 0.0f) {
            // A clear liquid is a lens. It is dark at its rim, where light is lost, and has a bright caustic on the
            // side away from the light.
            real2 bent = cell.place - xy(normal) * (paint.unit * (1.5f + 2.6f * min(sqrt(thickness), 2.0f)));
            real4 through = lookup(behind, bent / real2(paint.canvas)) * paint.sees_behind;
            through = real4(min(xyz(through) * ink * 1.15f, real3(through.w)), through.w);
            real lost = 0.8f * smoothstep(0.75f, 0.3f, normal.z + 0.25f * normal.y);
            real caustic =
                smoothstep(0.1f, 0.8f, dot(xy(normal), real2(0.45f, 0.89f))) * smoothstep(0.25f, 0.55f, normal.z);
            real3 shine =
                exposed(light * (0.006f + 0.6f * smoothstep(1.5f, 3.5f, largest(light)) + 2.5f * glancing * glancing) +
                        tone * (0.9f * caustic * caustic + 0.03f));
            real4 lens = mix(through, real4(0.0f, 0.0f, 0.0f, 1.0f), lost);
            colour = mix(colour, real4(shine + xyz(lens) * (1.0f - shine), mix(lens.w, 1.0f, largest(shine))),
                         paint.clarity);
        }
        colour = colour * (covered * own.w * paint.lasting);
    }
    return colour;
}
