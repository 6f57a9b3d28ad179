// The light of flames and embers. The intensity is summed over the fluid's slices before it is mapped to a colour,
// because colouring each slice and adding the results gives khaki.
#include "effects/fire/fronts.glsl"
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/fluid/flow.glsl"
#include "effects/toolkit/light.glsl"

struct Texture {
    float2 streaks;  // how far each of three noises has risen
    float2 sheets;
    float2 sides;
    float per_height;
    float cells_to_height;
};

struct Paint {
    float4 ink;
    float4 flame;
    float4 tinted_area;
    float coal;
    float rim;  // 0 where letters are too thin to have both a face and a burning edge
    float pulse;
    float hotter;  // makes the coal glow more; about 1 where letters would be hard to read by their cracks alone
};

struct Air {
    float4 area;  // of the table of light
    float per_height;
    float floor_y;
    float shine;
    float lasting;
    float2 risen;
    float2 drift;
    uint key;
};

// A cheap approximation to exp(-x^2), which is exactly zero where |x| is above the root of 3.
KERNEL real bell(real x) {
    real inside = max(1.0f - x * x * (1.0f / 3.0f), 0.0f);
    return inside * inside * inside;
}

// The light of one slice's flame: that of its body (x) and that of its rim (y). An even rim looks like marbling, so
// noise turns the rim on and off.
KERNEL real2 flame_part(real fuel, real2 slope, real heat, real2 at, Texture look, uint key) {
    real2 parts = real2(0.0f);
    if (anywhere(fuel > 0.0f)) {
        real steepness = length(slope) * (0.0025f * look.cells_to_height);
        real grain = rising_noise(at * real2(13.8f, 2.7f) + real2(3.1f, 1.24f) * fuel, look.streaks, key).value +
                     0.75f * rising_noise(real2(3.4f * fuel, 1.38f * at.y + 3.1f * at.x), look.sheets, key + 1u).value;
        real side = smoothstep(-0.7f, 0.8f,
                               2.0f * rising_noise(at * real2(2.75f, 1.55f), look.sides, key + 0x3C6EF372u).value -
                                   0.25f * slope.y / (length(slope) + 1e-4f));
        real edge = smoothstep(0.0f, 0.03f, steepness);
        real squared = fuel * fuel;
        real body =
            0.02f + 0.3f * fuel + 17.0f * squared * squared + 0.9f * bell((fuel - 0.46f) * 9.0f) * edge * (1.0f - side);
        parts =
            real2(body, side * edge * (0.55f + 8.0f * heat * heat * heat)) * clamp(1.0f + 1.0f * grain, 0.25f, 2.0f);
    }
    return select(fuel > 0.0f, parts, real2(0.0f));
}

struct Parts {
    real3 body;
    real3 rim;
};

SHADE Parts flame_parts(Cell cell, Table fuel, real3 heat, Texture look, uint key) {
    real3 here = xyz(nearby(fuel, cell, 0, 0));
    real3 across = xyz(nearby(fuel, cell, 1, 0) - nearby(fuel, cell, -1, 0));
    real3 down = xyz(nearby(fuel, cell, 0, 1) - nearby(fuel, cell, 0, -1));
    real2 at = cell.place * look.per_height;
    real2 first = flame_part(here.x, real2(across.x, down.x), heat.x, at, look, key);
    real2 second = flame_part(here.y, real2(across.y, down.y), heat.y, at, look, key + 0x9E3779B9u);
    real2 third = flame_part(here.z, real2(across.z, down.z), heat.z, at, look, key + 0x7F4A7C15u);
    Parts parts;
    parts.body = real3(first.x, second.x, third.x);
    parts.rim = real3(first.y, second.y, third.y);
    return parts;
}

// Weights for the flames' light: x for the two rear slices, y for the front slice, and z for the rear slices where they
// show over the letters. Flames are dimmed between letters that have not burnt away, so that the text can be read. A
// `gap` of 1 removes the flames close to the letters, to leave room for an outline.
SHADE real3 showing(real4 map, real3 progress, float brightness, float hotter, float gap) {
    real stands = smoothstep(0.1f, -0.25f, past_fronts(xy(progress), map.w).y);
    real among = map.y * stands;
    real front = 0.1f + mix(0.75f, 0.25f, hotter) * smoothstep(-0.085f, 0.0f, map.x);
    real all = brightness * (1.0f - 0.6f * hotter * smoothstep(-0.3f, 0.0f, map.x)) * map.z *
               (1.0f + 0.35f * progress.z) * smoothstep(1.0f, 0.85f, progress.y);
    all *= 1.0f - gap * stands * smoothstep(-0.14f, -0.07f, map.x);
    return real3(mix(1.0f, 0.07f, among), mix(1.0f, front, among), mix(1.0f, 0.25f, among)) * all;
}

KERNEL real flame_light(real fuel, real body, real rim) {
    real softness = 0.022f + 0.05f / (1.0f + 4.0f * rim);
    return smoothstep(0.1f - softness, 0.1f + softness, fuel) * (body + rim * bell(max(fuel - 0.1f, 0.0f) * 7.0f)) +
           0.06f * fuel;
}

// The flames' light: x is drawn behind the letters, and y over them.
SHADE real2 emission(CUBIC real3 fuel, SPARSE real3 body, real3 rim, real3 shown) {
    real rear = flame_light(fuel.x, body.x, rim.x) + flame_light(fuel.y, body.y, rim.y);
    real front = flame_light(fuel.z, body.z, rim.z);
    real2 light = real2(rear * shown.x + front * shown.y, rear * shown.z + front * shown.y);
    return select(body.x + body.y + body.z > 0.0f, light, real2(0.0f));
}

// The light from which the glow is blurred: that of the flames, and of the letters while they burn.
SHADE real all_light(real2 emission, real4 map, real2 progress) {
    real2 past = past_fronts(progress, map.w);
    real coals = smoothstep(-0.02f, 0.02f, map.x) * smoothstep(0.0f, 0.1f, past.x) * smoothstep(0.0f, -0.4f, past.y);
    return min(emission.x, 6.0f) + coals;
}

// Returns the glow in the air (x), which is brighter on rising soot, and the strength of the draught that brightens the
// coals (y). Below `floor_y` the glow includes the fire's reflection in a rough floor, scaled by `shine`.
SHADE real2 lit_air(Cell cell, CUBIC real glow, real4 map, Table light, Air air) {
    real2 at = cell.place * air.per_height;
    Noise broad = rising_noise(at * real2(1.3f, 0.9f), air.risen, air.key);
    real fine = rising_noise(at * real2(3.1f, 0.9f) + swirl_of(broad) * 0.3f, air.risen, air.key + 0x3C6EF372u).value;
    real below = (cell.place.y - air.floor_y) * air.per_height;
    real soot = 1.0f + max(1.6f * broad.value + 1.6f * fine, 0.0f) * (1.0f - map.y) * smoothstep(-0.5f, -1.0f, below);
    real mirrored = 0.0f;
    if (air.shine > 0.0f && anywhere(below > 0.0f)) {
        real grit = simplex(real2(1.6f * at.x, 7.0f * log(max(below, 0.0f) + 0.25f)), air.key).value;
        real2 seen = real2(cell.place.x, air.floor_y - (cell.place.y - air.floor_y) * (1.15f + 0.2f * grit));
        real2 aside = real2(0.04f * below / air.per_height, 0.0f);
        real sum = lookup(light, uv_in(air.area, seen - aside)).x + lookup(light, uv_in(air.area, seen + aside)).x;
        mirrored =
            air.shine * sum * (1.0f + 0.5f * grit) * smoothstep(0.0f, 0.04f, below) * exp(-6.5f * max(below, 0.0f));
    }
    real draught = smoothstep(-0.35f, 0.45f, fractal_noise(at * 2.6f + air.drift, 2, air.key));
    return real2((glow * soot + mirrored) * map.z * air.lasting, draught);
}

// The flame's colour in linear light, with its brightest channel at 1. A letter with a colour of its own burns in that,
// unless it is grey.
KERNEL real3 hue_at(real4 tint, Paint paint) {
    real3 colour = real3(xyz(paint.flame));
    if (paint.tinted_area.z > 0.0f) {
        real chroma = largest(xyz(tint)) + largest(-xyz(tint));
        colour = mix(colour, xyz(tint), smoothstep(0.1f, 0.3f, chroma));
    }
    return decoded((colour + 1e-3f) / (largest(colour) + 1e-3f));
}

// As with a glowing body, faint light is deeper in hue and strong light paler. For the usual orange, this follows a
// black body from 1,000 to 2,300 K.
KERNEL real3 flame_colour(real light, real3 hue) {
    real heat = light / (light + 2.6f);
    real3 deep = hue * (0.02f + 0.98f * hue);
    real3 pale = hue / (0.28f + 0.72f * hue) + (0.07f + 0.7f * hue.z) * heat * heat * heat;
    return exposed(mix(deep, pale, heat) * light);
}

SHADE real4 flame_colour_of(Cell cell, SPARSE real emission, SPARSE CUBIC real air, Table tints, Paint paint) {
    real3 hue = hue_at(tint_at(tints, paint.tinted_area, cell.place), paint);
    return as_light(flame_colour(emission + air, hue));
}

// Draws one ember. A few are out of focus, and so are large and faint.
SCATTER Streak draw_ember(Cell cell, real4 motion, real2 life, Table map, float4 area, float height, float lag,
                          float lasting, uint key) {
    real4 own = random4(hashed(cell.number + key));
    real left = life.x / max(life.y, 0.1f);
    mask is_near = own.x > 0.975f;
    Streak streak;
    streak.head = xy(motion) - zw(motion) * lag;
    streak.tail = streak.head - zw(motion) * 0.022f;
    streak.radius = height * select(is_near, real(0.035f), 0.005f + 0.006f * own.y * own.y);
    real light = left * (0.5f + 9.0f * own.z * own.z * own.z) * select(is_near, real(0.04f), real(1.0f));
    streak.colour = real4(light * lasting * lookup(map, uv_in(area, streak.head)).z);
    return streak;
}

SHADE real4 ember_colour(Cell cell, SPARSE real light, Table tints, Paint paint) {
    return as_light(flame_colour(light, hue_at(tint_at(tints, paint.tinted_area, cell.place), paint)));
}
