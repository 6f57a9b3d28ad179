// The steel of the letters, the discharges, and the storm behind them. Light is kept as a real2 of two intensities: x
// for plasma and y for hot metal.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/voronoi.glsl"

struct Paint {
    float4 ink;
    float3 plasma;
    float3 scar;
    float4 tinted_area;
    float4 flash;  // the place of the brightest bolt, and its current
    float solid;
    float daylight;
    float lasting;
    float veins;  // how brightly the scars show
};

struct Weather {
    float4 area;  // the area of the letters' picture, which the ground reflects
    float ground;
    float per_height;
    float mirror;
    float glow;
    float distant;  // the phase of lightning far off, within the clouds
    float2 drift;
    uint key;
};

// Draws one Line. Its light fades toward the edge of the room that the surroundings' map allows, unless `freedom` is 1.
SCATTER Streak draw_line(real4 ends, real3 traits, Table map, float4 area, float freedom) {
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    streak.radius = traits.x;
    streak.colour = real4(traits.y, traits.z, 0.0f, 0.0f) *
                    max(pow(lookup(map, uv_in(area, streak.tail)).z + 1e-6f, 3.0f) - 1e-4f, freedom);
    return streak;
}

SHADE real2 glow(real2 tight, CUBIC real2 near, CUBIC real2 far, real3 map, float strength, float freedom) {
    return max((tight * real2(0.12f, 0.07f) + near * real2(0.035f, 0.04f) + far * 0.008f) *
                       (strength * max(map.z * map.z, freedom)) -
                   0.004f,
               0.0f);
}

// A little red keeps a bright blue from turning cyan on its way to white.
KERNEL real3 light_of(real2 parts, real4 tint, Paint paint) {
    real3 light =
        decoded(tinted(real3(paint.plasma), tint)) * parts.x + decoded(tinted(real3(paint.scar), tint)) * parts.y;
    return real3(max(light.x, 0.45f * min(light.y, light.z)), light.y, light.z);
}

// The height of the metal's surface, in letter heights. A steep chamfer leads up to two faces that meet in a ridge, and
// all of it has hammer dents.
SHADE real metal_height(Cell cell, real depth, float per_height, float stroke, uint key) {
    real inside = depth * per_height;
    real2 dent = close_site(cell.place * (per_height * 15.0f), key).offset;
    real rise = min(inside, min(0.62f * stroke, 0.13f));
    return 0.7f * min(inside, 0.014f) + rise * (0.85f - 0.45f * rise / min(0.62f * stroke, 0.13f)) +
           0.0035f * min(dot(dent, dent), 0.3f) + 0.0016f * fractal_noise(cell.place * (per_height * 6.0f), 3, key);
}

// Bakes the metal: its normal's x and y, mapped to 0 to 1, the strength of the scar (z), and the grain (w).
SHADE real4 metal_surface(Cell cell, Cross height, real2 scars, real2 round_scars, float per_height, float pixel,
                          uint key) {
    real3 normal = normalize(
        real3(real2(height.west - height.east, height.north - height.south) * (0.5f / (pixel * per_height)), 1.0f));
    real grain = 0.55f + 0.2f * fractal_noise(cell.place * (per_height * 3.0f), 3, key) +
                 0.11f * fractal_noise(cell.place * (per_height * 26.0f), 3, key);
    return real4(xy(normal) * 0.5f + 0.5f, 0.8f * scars.y + min(1.3f * round_scars.y, 0.22f), grain);
}

KERNEL real4 letter_colour(real2 place, real coverage, real4 metal, real2 state, real2 air, real4 tint, Paint paint) {
    real4 own = own_or(real4(paint.ink), tint);
    real3 ink = xyz(own) / max(own.w, 0.001f);
    real2 normal = xy(metal) * 2.0f - 1.0f;
    real steepness = dot(normal, normal);

    // The steel mirrors a sky that is brightest to the upper left, the bolt, and the arcs beside it.
    real sky = smoothstep(-0.5f, 0.75f, dot(normal, real2(-0.62f, -0.78f)));
    real2 to_bolt = real2(xy(paint.flash)) - place;
    real facing = smoothstep(-0.1f, 0.7f, dot(normal, to_bolt) * inversesqrt(dot(to_bolt, to_bolt) + 1e-4f));
    real horizon = smoothstep(-0.06f, 0.06f, 0.5f * normal.x - normal.y + 0.35f * (metal.w - 0.55f));
    real rim = smoothstep(0.35f, 0.6f, steepness);
    real shine = (0.045f + 0.09f * horizon + 1.7f * sky * sky * sky * sky) * (0.08f + 3.0f * metal.w * metal.w) +
                 rim * (0.22f + 2.2f * sky * sky);
    real2 off_glint = normal - normalize(to_bolt + 1e-4f) * 0.42f;
    real glint = 1.0f / (1.0f + 22.0f * dot(off_glint, off_glint));
    real from_bolt = paint.flash.z * (3.0f * glint * glint * metal.w + facing * facing * rim) * 0.4f /
                     (0.15f + dot(to_bolt, to_bolt));
    real2 cast_on = air * real2(1.0f, 0.2f) * (0.3f + 5.0f * steepness) + real2(from_bolt, 0.0f);
    real3 steel = (decoded(ink) * (2.4f - 0.55f * (ink.x + ink.y + ink.z)) *
                       mix(decoded(real3(paint.plasma)), real3(1.0f), 0.5f) * (shine + 0.3f * from_bolt) +
                   light_of(cast_on, tint, paint)) *
                  max(1.0f - 3.4f * metal.z * min(state.y * 2.0f + 0.4f, 1.0f), 0.08f) *
                  (1.0f - 0.68f * smoothstep(0.45f, 1.0f, state.y) * (1.0f - 0.7f * rim));

    real hot = state.y * state.y;
    real front = smoothstep(0.14f, 0.0f, state.x - 0.1f * metal.z + 0.25f * (metal.w - 0.55f));
    real vein = metal.z * (0.1f + metal.z) * hot * (4.0f + 26.0f * hot) * paint.veins + 16.0f * front * front;
    // Cooler metal glows in a more saturated colour, since its weaker channels fade first.
    real3 hue = light_of(real2(0.0f, 1.0f), tint, paint);
    real3 heat =
        mix(hue * hue / (largest(hue) + 1e-4f), hue, smoothstep(-3.0f, 3.0f, vein + hot - 0.7f)) *
            (vein + 1.5f * hot * hot * hot * metal.w * metal.w * metal.w * (0.2f + 3.0f * sky * sky) * paint.veins) +
        (0.0009f * vein + 0.006f) * vein;
    real3 colour = exposed(steel + heat);
    if (paint.solid > 0.0f)
        colour = mix(colour, mix(ink, exposed(heat), clamp(vein * 0.4f - 0.1f, 0.0f, 1.0f)), paint.solid);
    real there =
        smoothstep(0.0f, 0.04f, state.x + (0.1f * metal.z + 0.2f * (metal.w - 0.6f)) * min(state.x * 20.0f, 1.0f)) *
        step(0.0f, state.x);
    return real4(colour, 1.0f) * (coverage * there * own.w * paint.lasting);
}

SHADE real4 show_letters(Cell cell, SPARSE real coverage, real4 metal, real2 state, real2 air, Table tints,
                         Paint paint) {
    return letter_colour(cell.place, coverage, metal, state, air, tint_at(tints, paint.tinted_area, cell.place), paint);
}

SHADE real4 mirrored_letters(Cell cell, real coverage, real4 metal, real2 state, real2 air, Table tints, Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real4 letter = letter_colour(cell.place, coverage, metal, state, air, tint, paint);
    real4 glare = as_light(exposed(light_of(air * real2(2.0f, 1.5f), tint, paint)) * 0.8f);
    return glare + letter * (1.0f - glare.w);
}

// On a light ground a white bolt would not show, so it keeps its colour.
SHADE real4 show_discharges(Cell cell, SPARSE real2 channels, SPARSE real2 air, real letters, Table tints,
                            Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    // Most of the glow is behind the letters.
    real2 light = channels * paint.lasting +
                  air * (1.0f - 0.8f * letters) * (1.0f - 0.7f * paint.solid * (1.0f - paint.daylight));
    real3 night = exposed(light_of(light, tint, paint) + (0.1f * channels.x + 0.03f * channels.y) * paint.lasting);
    real4 colour = as_light(night * smoothstep(0.0f, 0.16f, largest(night)));
    if (paint.daylight > 0.0f) {
        real sum = light.x + light.y + 1e-6f;
        colour = mix(colour, real4(encoded(light_of(light / sum, tint, paint)), 1.0f) * (1.0f - exp(-1.2f * sum)),
                     paint.daylight);
    }
    return colour;
}

// The height map of the clouds: heaps of round billows from Voronoi noise, which are flatter toward the horizon.
SHADE real cloud_height(Cell cell, uint key) {
    real2 place = real2(cell.place.x - 0.9f, -1.55f * log(1.25f - cell.place.y)) * 3.5f;
    place += simplex(place * 9.0f, key).gradient * 0.004f + simplex(place * 24.0f, key).gradient * 0.002f;
    real height = 0.0f;
    float weight = 1.0f;
    for (int octave = 0; octave < 5; ++octave) {
        real2 offset = nearest_site(place, key + uint(octave)).offset;
        height += weight * (0.3f - 1.15f * dot(offset, offset));
        place = real2(place.x * 1.9f - place.y * 0.9f, place.x * 0.9f + place.y * 1.9f);
        weight *= 0.47f;
    }
    return height;
}

SHADE real3 cloud_relief(Cell cell, Cross height, real level, float cells_to_unit, uint key) {
    real2 slope = real2(height.west - height.east, height.north - height.south) * (0.02f * cells_to_unit);
    real mass = smoothstep(-0.7f, 0.7f, 0.7f * level + 0.75f * fractal_noise(cell.place * real2(1.3f, 3.0f), 4, key));
    real depth = smoothstep(0.7f, 0.1f, cell.place.y);
    slope = slope * (depth / (1.0f + length(slope)));
    // Light does not reach into the creases between billows.
    real open = clamp(1.0f + (level - height.here) * (2.6f + 3.0f * simplex(cell.place * 2.5f, key).value), 0.5f, 1.3f);
    return real3((0.1f + 0.85f * mass * mass) * depth * open, slope.x, slope.y);
}

SHADE real4 sky(Cell cell, real3 cloud, float3 colour, float daylight) {
    real lit = cloud.x * (1.0f - 0.5f * cloud.y - 1.3f * cloud.z);
    real below = smoothstep(0.74f, 0.95f, cell.uv.y);
    real mist = smoothstep(0.62f, 0.78f, cell.uv.y) * (1.0f - below);
    real aside = (cell.uv.x - 0.5f) * (cell.uv.x - 0.5f);
    real night = (0.5f + 2.1f * lit + 0.7f * mist - 0.35f * below) * (1.0f - 1.3f * aside);
    return real4(real3(colour) * mix(night, 0.86f + 0.13f * lit + 0.14f * smoothstep(0.1f, 0.8f, cell.uv.y), daylight),
                 1.0f);
}

SHADE real4 lit_scenery(Cell cell, real3 cloud, CUBIC real2 close, CUBIC real2 reach, Table letters, Weather weather,
                        Paint paint) {
    real2 to_bolt = real2(xy(paint.flash)) - cell.place;
    real facing = dot(real2(cloud.y, cloud.z), to_bolt) * inversesqrt(dot(to_bolt, to_bolt) + 0.004f);
    real flash = paint.flash.z * 0.0035f / (0.04f + dot(to_bolt, to_bolt)) +
                 0.02f * (1.0f + sin(2.6f * cell.place.x + weather.distant));
    real lit = (reach.x * 0.6f + close.x * 0.4f + flash) * cloud.x * max(0.7f + 2.0f * facing, 0.2f) * weather.glow *
               (1.0f - paint.daylight);
    real3 light = exposed(light_of(real2(lit * 0.26f, 0.0f), real4(0.0f), paint) + 0.065f * lit);
    real4 colour = as_light(light * smoothstep(0.0f, 0.12f, largest(light)));

    real below = (cell.place.y - weather.ground) * weather.per_height;
    // The wet ground reflects only as far as 1.2 letter heights below the letters.
    if (anywhere(below > 0.0f && below < 1.2f)) {
        real2 on_ground = real2((cell.place.x - 0.9f) * weather.per_height * 7.0f / (0.6f + max(below, 0.0f)),
                                22.0f * log(0.35f + max(below, 0.0f)));
        real2 ripple = simplex(on_ground * 0.45f + weather.drift, weather.key).gradient * 0.7f +
                       simplex(on_ground * 1.7f - weather.drift, weather.key).gradient;
        real2 seen = real2(cell.place.x, 2.0f * weather.ground - cell.place.y) +
                     ripple * real2(0.012f, 0.03f) * ((0.08f + below) / weather.per_height);
        real2 uv = uv_in(weather.area, seen);
        real share = step(0.0f, below) * smoothstep(1.15f, -0.4f, below) * smoothstep(0.5f, 0.48f, abs(uv.x - 0.5f)) *
                     step(0.0f, uv.y);
        // Ripples reflect the bolt in a glittering path toward the viewer. The reflection of the letters is strongest
        // where they are bright.
        real path =
            paint.flash.z * weather.glow * smoothstep(0.5f, 3.5f, ripple.y) * 0.002f / (0.012f + to_bolt.x * to_bolt.x);
        colour =
            colour +
            as_light(exposed(light_of(real2(path * smoothstep(0.0f, 0.1f, below) * smoothstep(1.2f, 0.0f, below), 0.0f),
                                      real4(0.0f), paint))) *
                (1.0f - colour.w) * min(path * 60.0f, 1.0f);
        real4 image = lookup(letters, uv);
        colour =
            mix(colour, image,
                min(share * weather.mirror * max(0.1f + (1.0f + 0.2f * ripple.y) * largest(xyz(image)), 0.0f), 1.0f));
    }
    return colour;
}
