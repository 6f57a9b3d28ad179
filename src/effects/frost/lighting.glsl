// Shows the baked pictures as far as they have grown and not melted, and the glints and the water on them.
#include "effects/frost/thaw.glsl"
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"

struct Paint {
    float4 ink;
    float4 rime;
    float4 accent;
    float4 deep;
    float4 tinted_area;
    float2 sheen;  // the cosine and the sine of twice the light's angle
    float solid;
    float pulse;
};

struct Glinting {
    float4 area;  // the area that the result of frost_state covers
    float height;
    float angle;
    float strength;
    uint key;
};

// Returns how far the frost has grown (x), how far it has thawed (y), a slowly drifting light (z), and the opacity of
// its water and glints (w). At a thaw of 1 the frost has gone, and by 2.4 the ice has gone too.
SHADE real4 frost_state(Cell cell, real4 map, real2 progress, CUBIC real heat, float per_height, float2 drifted,
                        float lasting, uint key) {
    real thaw = max(melted_by(heat * (0.8f + 0.4f * map.w)) + 0.55f * smoothstep(1.2f, 2.2f, heat),
                    thawed_by_exit(progress.y, map.w));
    real light = 1.0f + 0.6f * simplex(cell.place * (0.7f * per_height) + drifted, key).value;
    return real4(max(ragged(progress, map.w).x, min(1.5f * progress.x, 0.06f)) * min(lasting * 4.0f, 1.0f),
                 max(thaw, 2.4f * (1.0f - lasting) * step(0.01f, progress.y)), light, lasting * map.z);
}

// 1 where a crystal with this time of birth exists, and 0 where it does not. Thawing plays the growth backwards, so
// frost that freezes again grows as it first did.
KERNEL real frozen(real birth, real4 state) {
    return smoothstep(0.0f, 0.03f, min(state.x, 1.0f - state.y * 0.95f) * 1.03f - max(birth, 0.06f));
}

// A letter with a colour of its own has ice of that colour, and frost that is paler.
KERNEL real4 frost_colour(real lit, real4 tint, Paint paint) {
    return mix(own_or(real4(paint.accent), tint), own_or(real4(paint.rime), tint * 0.6f), lit);
}

// The brightness of the far crystals, which lie behind the letters, and of the rime on the glass.
KERNEL real far_level(real4 far, real4 state) {
    real rime = far.z * smoothstep(-0.15f, 0.1f, state.x * 1.1f - far.w) * smoothstep(0.0f, 0.2f, state.x) *
                smoothstep(0.7f, 0.0f, state.y);
    return 0.17f * far.x * frozen(far.y, state) + 1.1f * rime;
}

// Draws the near crystals over the far ones. The thaw is subtracted from their height, so thin parts melt first.
SHADE real4 show_crystals(Cell cell, SPARSE real4 near, SPARSE real4 far, real4 state, Table tints, Paint paint) {
    real light = state.z + 0.6f * paint.pulse;
    real behind = far_level(far, state) * light;
    real lit = clamp(0.5f + 1.1f * dot(real2(near.y, near.z) - 0.5f, real2(paint.sheen)), 0.0f, 1.0f);
    real level = max(near.x - 0.5f * state.y, 0.0f) * frozen(near.w, state) * (2.2f + 2.6f * lit) * light;
    real covered = 0.0f;
    if (anywhere(level != 0.0f)) covered = 1.0f - exp(-level);
    real hazed = (1.0f - covered) * behind / (1.0f + behind);
    real whiteness = min(0.06f + (0.3f + 0.6f * lit * lit) * level, 1.0f) * covered + 0.22f * hazed;
    return frost_colour(whiteness / (covered + hazed + 1e-6f), tint_at(tints, paint.tinted_area, cell.place), paint) *
           (covered + hazed);
}

// The ice's opacity, before it is clamped to 0 to 1. Icicles grow last and melt first.
KERNEL real ice_left(real4 ice, real4 state) {
    real hangs = step(ice.w, 0.195f);
    real formed = mix(smoothstep(0.0f, 0.3f, state.x), 30.0f * (ice.w + 0.45f * (state.x - 1.0f)) + 1.0f, hangs);
    return min(formed, (ice.w - (state.y - 1.0f) * (1.0f / 1.35f)) * 30.0f + 1.0f -
                           1.0f * step(1.0f, state.y) * min(state.y - 1.0f, 1.0f));
}

SHADE real4 show_ice(Cell cell, SPARSE real4 ice, real coverage, real4 state, Table tints, Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real left = ice_left(ice, state);
    // The edge of the ice is wet and bright as it shrinks.
    real wet = smoothstep(2.2f, 0.8f, left) * smoothstep(1.0f, 1.2f, state.y);
    real light = ice.y * (0.7f + 0.3f * state.z + 0.3f * paint.pulse) + 0.3f * wet;
    real4 body = own_or(real4(paint.accent), tint);
    real4 clear = mix(mix(own_or(real4(paint.deep), real4(xyz(tint) * 0.45f, tint.w)), body, min(light * 2.0f, 1.0f)),
                      real4(body.w), clamp(light * 1.7f - 0.75f, 0.0f, 1.0f) * (1.0f - 0.4f * tint.w));
    real rime = min(ice.z * 1.15f, 1.0f) * smoothstep(0.15f, 0.7f, state.x) * smoothstep(0.8f, 0.1f, state.y);
    return mix(clear, frost_colour(1.0f, tint, paint), rime) *
           (ice.x * clamp(left, 0.0f, 1.0f) * mix(min(0.3f + light, 1.0f), 1.0f, coverage));
}

// The clean letters, under a rim of frost.
SHADE real4 show_plain(Cell cell, SPARSE real coverage, real4 ice, real4 state, Table tints, Paint paint) {
    real shown = smoothstep(0.1f, 0.6f, state.x) * smoothstep(1.0f, 0.2f, state.y) *
                 (1.0f - 0.5f * smoothstep(0.75f, 1.0f, ice.y));
    return own_or(real4(paint.ink), tint_at(tints, paint.tinted_area, cell.place)) * (coverage * shown * paint.solid);
}

// The brightness of one glint. Each has a random angle, and flashes as the turning light passes that angle.
KERNEL real glint_of(Cell cell, real2 place, real birth, Table state, Glinting glinting) {
    real4 there = lookup(state, uv_in(glinting.area, place));
    real2 own = random2(hashed(cell.number + glinting.key));
    real facing = max(cos(glinting.angle * (1.0f + floor(own.y * 2.0f)) + 6.2832f * own.x) * 5.0f - 4.0f, 0.0f);
    return facing * facing * glinting.strength * frozen(birth, there) * there.w * smoothstep(0.3f, 0.0f, there.y);
}

SCATTER Disc draw_glint(Cell cell, real4 ends, real3 traits, Table state, Glinting glinting) {
    Disc disc;
    disc.centre = zw(ends);
    disc.radius = 0.011f * glinting.height;
    disc.colour = real4(2.2f * traits.y * glint_of(cell, zw(ends), traits.z, state, glinting));
    return disc;
}

SCATTER Sprite draw_star(Cell cell, real4 ends, real3 traits, Table state, Glinting glinting, float side) {
    real light = glint_of(cell, zw(ends), traits.z, state, glinting);
    real size = glinting.height * (0.15f + 0.3f * traits.y);
    Sprite sprite;
    sprite.corner = zw(ends) - 0.5f * size;
    sprite.across = real2(size, 0.0f);
    sprite.down = real2(0.0f, size);
    sprite.source = real4(0.0f, 0.0f, side, side);
    sprite.colour = real4(3.0f * light);
    return sprite;
}

SHADE real4 show_glints(SPARSE real light, Paint paint) {
    real level = 1.0f - exp(-light);
    return mix(real4(paint.accent), real4(1.0f), min(0.45f + level, 1.0f)) * level;
}

// Draws a bead of water into a height map, in letter heights. If `is_trail` is 1, it draws the bead's trail instead.
SCATTER Streak draw_bead(real3 bead, real2 home, Table state, float4 area, float height, float lag, float is_trail) {
    real run = max(bead.x - bead.y * lag, 0.0f);
    Streak streak;
    streak.head = home + real2(0.0f, run * height);
    real radius = 0.052f * sqrt(bead.z * lookup(state, uv_in(area, streak.head)).w) * (1.0f - 0.66f * is_trail);
    streak.tail = streak.head - real2(0.0f, mix(0.3f * radius + 0.03f * bead.y, min(run, 0.55f), is_trail) * height);
    streak.radius = radius * height;
    streak.colour = real4(radius * mix(1.0f, 0.6f * smoothstep(0.0f, 0.05f, run), is_trail));
    return streak;
}

// Water is a lens: dark at its rim, with a highlight toward the lamp and a caustic on the other side.
SHADE real4 show_water(Cell cell, SPARSE real there, Cross height, float pixels_to_height, Table tints, Paint paint) {
    real depth = sqrt(max(there, 0.0f) * 0.02f);
    real2 slope =
        real2(height.west - height.east, height.north - height.south) * (0.005f * pixels_to_height / (depth + 0.002f));
    real3 normal = normalize(real3(slope, 1.0f));
    real facing = -0.55f * normal.x - 0.83f * normal.y;
    real shine = smoothstep(0.93f, 0.99f, 0.55f * facing + 0.835f * normal.z);
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real caustic = smoothstep(0.0f, 0.7f, -facing);
    real4 colour = mix(own_or(real4(paint.deep), real4(xyz(tint) * 0.45f, tint.w)) * 0.55f,
                       frost_colour(0.3f, tint, paint), caustic);
    return mix(colour, real4(1.0f), shine) * smoothstep(0.0008f, 0.003f, there);
}
