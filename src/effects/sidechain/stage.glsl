// What surrounds the letters: the air that they light, its rays, the floor, and the backdrop.
#include "effects/sidechain/palette.glsl"
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/noise.glsl"

// The smoke's density, from 0 to about 2, and 1 on average.
SHADE real drift_smoke(Cell cell, float2 scroll, int octaves, uint key) {
    real2 place = cell.place * real2(2.0f, 3.2f);
    real2 warped = place + simplex(place * 0.6f - scroll, key + 1u).gradient * 0.06f;
    real thick = max(0.95f + 0.9f * fractal_noise(warped + scroll, octaves, key), 0.0f);
    return thick * thick;
}

// Smoke drifts through the glow, which fades out before the edge of the clip's area. Light under `faintest` is
// dropped, since every pixel that has any must be shaded.
SHADE real3 light_air(Cell cell, SPARSE real3 glow, real smoke, float amount, float4 area, float per_fade,
                      float faintest) {
    real within = clamp(-distance_to_box(cell.place, area) * per_fade, 0.0f, 1.0f);
    return max(glow - faintest, 0.0f) * (max(1.0f + amount * (smoke - 1.0f), 0.0f) * within);
}

// A radial blur: each cell sums five samples on its way to `centre`. Passes with ever longer steps make long, smooth
// rays.
SHADE real spread_rays(Cell cell, Table source, float4 area, float2 centre, float shrink) {
    real2 offset = cell.place - centre;
    real sum = 0.0f;
    float weight = 0.2f;
    for (int tap = 0; tap < 5; ++tap) {
        sum += lookup(source, uv_in(area, centre + offset)).x * weight;
        offset = offset * shrink;
        weight *= shrink * shrink;
    }
    return sum;
}

struct Rays {
    float2 centre;
    float2 scroll;
    float strength;
    float haze;
    float floor_y;
    uint key;
};

// Adds the light that shows on the smoke: the rays, which noise divides into shafts by their direction, and the widest
// blur of the letters' glow.
SHADE real3 light_smoke(Cell cell, real3 air, CUBIC real rays, CUBIC real3 wide, real smoke, Rays look, Palette hues) {
    real above = smoothstep(0.05f, -0.1f, cell.place.y - look.floor_y);
    real3 light = air + mix(wide, (real3(hues.middle) + hues.cool) * (0.5f * largest(wide)), 0.6f) *
                            (look.haze * (0.15f + smoke * (0.25f + 0.75f * above)));
    if (!anywhere(rays > 0.0f)) return light;
    real2 way = normalize(cell.place - look.centre);
    real shafts = 0.65f + 0.3f * simplex(way * 9.0f + look.scroll, look.key).value +
                  0.13f * simplex(way * 37.0f - look.scroll, look.key).value;
    real amount = rays * look.strength * above * shafts * shafts * (0.55f + 0.45f * smoke);
    amount /= 1.0f + 0.7f * amount;
    // Faint light would look brown in a warm colour, so it takes the palette's middle colour.
    real3 colour = mix(mix(real3(hues.middle), real3(hues.warm), smoothstep(0.0f, 0.5f, amount)),
                       mix(real3(hues.hot), real3(hues.ink), 0.3f), smoothstep(0.45f, 1.15f, amount));
    return light + colour * amount;
}

// A place on the floor is x from the middle of the text and z behind it, in canvas units at the letters' distance.
struct Floor {
    float2 horizon;  // the vanishing point
    float drop;      // from the horizon to the letters' feet
    float eye;       // the eye's distance from the letters
    float per_em;
    float strength;
    int lamps;
};

// The table `lamps` has a column for each letter that lights the floor. Row 0 holds the letter's x and the age and
// strength of its last strike, and row 1 holds the light that it sheds. Returns the light on the floor, and in w the
// height of the rings that strikes send across it.
KERNEL real4 floor_light(real2 at, Table lamps, Floor ground) {
    real4 sum = real4(0.0f);
    for (int lamp = 0; lamp < ground.lamps; ++lamp) {
        float4 strike = entry(lamps, lamp, 0);
        real2 away = (at - real2(strike.x, 0.0f)) * ground.per_em;
        real squared = dot(away, away);
        real pool = 0.3f / (0.3f + squared);
        real crest = max(1.0f - abs(sqrt(squared) - 0.2f - 4.2f * strike.y) * 8.0f, 0.0f);
        sum += real4(real3(xyz(entry(lamps, lamp, 1))) * (pool * pool), crest * crest * strike.z);
    }
    return sum;
}

// The reflection is sharp at the letters' feet, and softens and fades below them.
SHADE real3 light_floor(Cell cell, real3 air, real3 sharp, CUBIC real3 soft, Table lamps, Floor ground, Palette hues) {
    real near = (cell.place.y - ground.horizon.y) / ground.drop;
    if (!anywhere(near > 0.35f)) return air;
    real far = 1.0f / max(near, 0.35f);
    real4 lit = floor_light(real2((cell.place.x - ground.horizon.x) * far, ground.eye * (far - 1.0f)), lamps, ground);
    real below = (near - 1.0f) * ground.drop * ground.per_em;
    real3 mirrored = mix(min(sharp, 1.0f), min(soft, 1.0f), smoothstep(-0.04f, 0.36f, below));
    real fading = 1.0f / (1.0f + 4.0f * max(below, 0.0f) * (0.4f + 1.6f * below));
    real3 tinge = mix(real3(0.68f), real3(hues.middle) * 0.35f + 0.42f, smoothstep(0.0f, 0.4f, below));
    real3 light =
        mirrored * tinge * (fading * smoothstep(-0.2f, -0.1f, below)) + xyz(lit) + real3(hues.warm) * (0.16f * lit.w);
    return air + light * (ground.strength * smoothstep(0.35f, 0.9f, near));
}

// Draws a grid of points of light on the floor, which show where it is lit and leap as a ring passes. `spread` is the
// extent of the grid, and `nearest` the z of its first row.
SCATTER Disc floor_dot(Cell cell, Table lamps, Floor ground, float2 spread, float nearest, float radius, Palette hues) {
    real2 at = real2((cell.uv.x - 0.5f) * spread.x, nearest + cell.uv.y * spread.y);
    real4 lit = floor_light(at, lamps, ground);
    real near = ground.eye / (ground.eye + at.y);
    real edge = smoothstep(1.0f, 0.45f, cell.uv.y) * smoothstep(0.0f, 0.2f, cell.uv.y) *
                smoothstep(0.5f, 0.35f, abs(cell.uv.x - 0.5f));
    Disc disc;
    disc.centre = real2(at.x, ground.drop - 0.03f * min(lit.w, 1.5f) / ground.per_em) * near + ground.horizon;
    disc.radius = radius * near;
    real3 ring = mix(real3(hues.warm), real3(hues.hot), min(lit.w, 1.0f)) * (3.5f * lit.w);
    disc.colour = real4((xyz(lit) * 2.2f + ring) * (ground.strength * edge), 0.0f);
    return disc;
}

struct Grain {
    float amount;
    uint key;
};

KERNEL real grain_at(Cell cell, Grain grain) {
    real2 chance = random2(hashed(cell.number + grain.key));
    return grain.amount * (chance.x - chance.y);
}

// Tone-maps the light of the lines and the air. Light keeps its hue as it nears full strength, and then burns toward
// white by `glare`. With `is_printed`, both inputs are inks: amounts of light that are taken away.
SHADE real4 expose(Cell cell, SPARSE real3 lines, SPARSE real3 air, float glare, Grain grain, int is_printed) {
    real3 light = air + lines;
    real most = largest(light);
    real gain = 1.0f / max(1.0f + 0.25f * min(most * most, 4.0f), most);
    if (grain.amount > 0.0f) gain *= 1.0f + grain_at(cell, grain) * gain * gain * gain;
    real cover = min(most * gain, 1.0f);
    real3 colour = min(light * gain, cover);
    if (anywhere(most > 1.0f)) colour = mix(colour, real3(cover), glare * smoothstep(1.0f, 5.0f, most));
    if (is_printed != 0) colour = cover - colour;
    return real4(colour, cover);
}

// The densities of the backdrop's cool (x) and warm (y) clouds, from warped noise on a small grid.
SHADE real2 bank_clouds(Cell cell, uint key) {
    real2 place = cell.place * real2(1.0f, 1.6f);
    real2 warped = place + simplex(place * 0.8f, key + 1u).gradient * 0.035f;
    real cloud = smoothstep(-0.9f, 0.7f, fractal_noise(warped, 5, key));
    real warm = smoothstep(0.1f, 0.9f, simplex(place * 0.5f, key + 2u).value + cell.uv.x - 0.5f);
    return real2(1.0f - 0.8f * warm, 0.3f * warm) * (cloud * cloud);
}

SHADE real4 paint_room(Cell cell, CUBIC real2 clouds, Palette hues, float3 ground, float haze, float vignette,
                       Grain grain) {
    real edge = smoothstep(0.15f, 0.75f, length(cell.uv - 0.5f));
    real2 banks = clouds * (haze * (1.0f - 0.6f * edge));
    real3 colour = ground + (hues.cool - ground) * banks.x + (hues.middle - ground) * banks.y;
    return real4(colour * (1.0f - vignette * edge) + grain_at(cell, grain), 1.0f);
}
