// Grains in the air. Each has a home in the letters, and its position is a formula of the time since it left there, so
// grains have no state.
#include "effects/sand/stone.glsl"

struct Blowing {
    float4 ink;
    float4 stone_area;
    float4 state_area;
    float2 spacing;  // the distance between neighbouring grains' homes, in x and y
    float wind;
    float flight;  // how long one letter's exit lasts, in seconds
    float cycle;
    float drifting;  // scales the share of grains that the wind lifts during the hold
    float2 drift;
    float radius;
    float is_dust;
};

KERNEL real2 curl_at(real2 place, uint key) {
    real2 slope = simplex(place, key).gradient;
    return real2(slope.y, -slope.x);
}

SCATTER Disc draw_grain(Cell cell, Table stone, Table state, Table tints, Blowing blowing, Paint paint) {
    // Neighbouring grains have neighbouring homes, so that whole runs of them rest together and cost little.
    real2 home = xy(blowing.ink) + (cell.index + random2(hashed(cell.number + paint.key))) * blowing.spacing;
    real4 own = random4(hashed(hashed(cell.number + paint.key)));
    real4 baked = fetch(stone, floor(uv_in(blowing.stone_area, home) * extent(stone)));
    Disc disc;
    disc.centre = home;
    disc.radius = blowing.radius;
    disc.colour = real4(0.0f);
    if (!anywhere(baked.w > 0.5f)) return disc;

    real4 now = fetch(state, floor(uv_in(blowing.state_area, home) * extent(state)));
    real crumbled = (lookup(state, uv_in(blowing.state_area, home)).y - baked.z / 1.7f + 0.03f * (own.z - 0.5f)) *
                    blowing.flight * step(0.001f, now.y);
    real eroded =
        (now.w - 0.05f - 0.3f * own.z) * step(0.5f * wear_needed(baked.z), now.z + 0.6f * max(now.w - 1.1f, 0.0f));
    // During the hold the wind lifts a few grains from the tops of the letters, mostly at the right-hand end.
    real2 within = uv_in(blowing.ink, home);
    real exposed_share = smoothstep(0.75f, 0.2f, baked.z) * (0.03f + 3.0f * pow(within.x + 1e-4f, 6.0f));
    mask is_lifted = own.y < blowing.drifting * exposed_share && crumbled <= 0.0f && eroded <= 0.0f;
    real age = select(is_lifted, 2.0f * fract(blowing.cycle + own.z + own.x / 256.0f), max(crumbled, eroded));
    // A few of the grains that fall are drawn larger, as clods.
    disc.radius = blowing.radius * (0.95f + (1.0f - blowing.is_dust) * 3.6f * smoothstep(0.94f, 1.0f, own.w) *
                                                select(is_lifted, real(0.0f), step(own.x, 0.3f)));
    mask is_flying = age > 0.0f && age < 2.0f && baked.w > 0.5f && now.x > 0.9f;
    if (anywhere(is_flying)) {
        real2 start = home * (1.0f / paint.height);
        real rides = select(is_lifted, real(1.0f), step(0.5f - 0.25f * blowing.is_dust, own.x));
        real run = select(is_lifted, real(0.7f), real(1.8f)) * (age - (1.0f - exp(-9.0f * age)) / 9.0f);
        real2 blown =
            start + real2(blowing.wind * (1.0f + 0.6f * own.w * own.w), -0.3f - 0.17f * abs(blowing.wind)) * run;
        // Two displacements by curl noise fold the cloud of grains into sheets.
        blown += curl_at(blown * 0.75f + blowing.drift, paint.key) * (0.09f * min(run, 1.8f));
        blown += (curl_at(blown * real2(1.3f, 3.4f) - blowing.drift, paint.key + 1u) * 0.026f +
                  (real2(own.w, own.z) - 0.5f) * real2(0.22f, 0.028f)) *
                 min(run * 2.5f, 1.0f);
        real2 dropped =
            start + real2((own.z - 0.5f + 0.3f * blowing.wind) * 0.25f * age, (0.5f + 0.9f * own.w + 4.5f * age) * age);
        disc.centre = mix(dropped, blown, rides) * paint.height;
        real life = smoothstep(1.0f, 0.7f, now.y) * smoothstep(2.0f, 1.1f, age) *
                    max(rides, smoothstep(0.0f, 0.04f * paint.height, paint.floor_y - disc.centre.y));
        real4 colour = own_or(real4(paint.colour), tint_at(tints, paint.tinted_area, home));
        real shade = mix(0.42f + 0.82f * fract(own.y * 37.0f), 0.68f, blowing.is_dust) *
                     (0.86f + 0.11f * curl_at(blown * 1.3f, paint.key).x * min(run, 1.0f));
        real strength = mix(1.7f - 0.4f * rides * min(run, 1.0f), 0.75f, blowing.is_dust) * life * paint.lasting;
        disc.colour =
            select(is_flying, real4(xyz(colour) * min(mix(shade, 1.0f, 0.6f * paint.plain), 1.0f), colour.w) * strength,
                   real4(0.0f));
    }
    return disc;
}

// Draws one grain of a falling stream. Each row of `streams` holds a stream's x, top, bottom and strength. A stream has
// five strands, whose grains spread out as they speed up.
SCATTER Streak draw_falling(Cell cell, Table streams, Table tints, float cycle, Paint paint) {
    real4 stream = fetch(streams, real2(0.0f, cell.index.y));
    real4 own = random4(hashed(cell.number + paint.key));
    real share = fract(random1(hashed(hashed(cell.number + paint.key))) + cycle);
    real down = share * (0.45f + 0.55f * share);
    real strand = floor(own.x * 5.0f) - 2.0f;
    real clump = sin(strand * 2.3f + cell.index.y + 6.2832f * (3.0f * (share - cycle)));
    Streak streak;
    streak.tail = real2(
        stream.x + paint.height * sqrt(stream.w) *
                       (0.012f * strand + 0.08f * (own.y - 0.5f) * own.z * own.z * (0.3f + down) + 0.004f * clump),
        mix(stream.y, stream.z, down));
    streak.head = streak.tail + real2(0.0f, 0.014f * paint.height * stream.w * (0.3f + share));
    streak.radius = 0.003f * paint.height;
    real4 colour = own_or(real4(paint.colour), tint_at(tints, paint.tinted_area, real2(stream.x, stream.z)));
    real shown =
        step(own.w + 0.002f, sqrt(stream.w) * (0.9f + 0.1f * clump) * min((stream.z - stream.y) / paint.height, 1.0f));
    streak.colour = real4(xyz(colour) * min(0.7f - 0.12f * strand + 0.4f * own.z, 1.0f), colour.w) *
                    ((0.6f + 0.5f * stream.w) * shown * paint.lasting);
    return streak;
}

SHADE real4 show_dust(Cell cell, SPARSE CUBIC real4 sum, float4 box, float per_margin) {
    return sum * (0.85f * near_box(cell.place, box, per_margin) / (1.0f + sum.w));
}

SHADE real4 show_grains(Cell cell, SPARSE real4 sum, float4 box, float per_margin) {
    return sum * (near_box(cell.place, box, per_margin) / max(sum.w, 1.0f));
}
