// Water lifts the ink, and carries it over the paper.
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

struct Wetting {
    float4 stroke;
    float radius;
    float2 drop_at;
    float drop_radius;
    float drop_speed;
    float height;
    float swirl;
    float seconds;
    float2 drift;
    uint key;
};

KERNEL real2 curl_of(real2 place, uint key) {
    real2 slope = simplex(place, key).gradient;
    return real2(slope.y, -slope.x);
}

// Returns how far wet dye moves in this step (x and y), the water that is put down (z), and the exit's progress (w).
SHADE real4 flow(Cell cell, CUBIC real2 progress, Wetting wetting) {
    real2 place = cell.place * (1.0f / wetting.height);
    real2 eddies = curl_of(place * 1.3f + wetting.drift, wetting.key) * 0.075f +
                   curl_of(place * 3.7f - wetting.drift, wetting.key + 1u) * 0.04f +
                   curl_of(place * 9.0f + wetting.drift, wetting.key + 2u) * 0.022f;
    real flood = smoothstep(0.0f, 0.2f, progress.y);
    real2 moved = (eddies * (wetting.swirl * (0.3f + 0.7f * flood)) + real2(0.12f, 0.42f) * flood) *
                  (wetting.height * wetting.seconds);
    real water = flood;
    if (wetting.radius > 0.0f) {
        real touch = exp(squared_distance_to(cell.place, wetting.stroke) * (-1.0f / (wetting.radius * wetting.radius)));
        // The ridges of a finger drag some lines of ink further than others.
        float2 way = zw(wetting.stroke) - xy(wetting.stroke);
        real ridges = 0.6f + 0.3f * simplex(place * real2(1.5f, 22.0f), wetting.key).value;
        moved += real2(way) * (touch * ridges);
        water = max(water, smoothstep(0.05f, 0.6f, touch));
    }
    if (wetting.drop_radius > 0.0f) {
        real2 offset = (cell.place - wetting.drop_at) * (1.0f / wetting.drop_radius);
        real within = smoothstep(1.05f, 0.85f, length(offset + eddies * 0.7f));
        moved += offset * (within * wetting.drop_speed * wetting.seconds);
        water = max(water, within);
    }
    return real4(moved, real2(water, progress.y));
}

// Steps the loose dye (x), the water (y), and the share of the letters' ink that has been lifted (z). A finger lifts at
// most half of the ink, so the words can still be read, and the ink returns as the smear dries.
SHADE real3 washed(Cell cell, Table wash, real4 flow, real4 map, real inked_at, float4 area, float written,
                   float richness, float cells_to_height, float seconds, uint key) {
    real3 here = xyz(nearby(wash, cell, 0, 0));
    real water = max(here.y - 0.55f * seconds, flow.z);
    real2 wander = (random2(hashed(cell.number + key)) - 0.5f) * (0.1f * area.w / extent(wash).y);
    real dye = lookup(wash, uv_in(area, cell.place - (xy(flow) + wander) * smoothstep(0.0f, 0.6f, water))).x;
    real lifted = max(mix(0.5f, 1.0f, step(0.001f, flow.w)) - here.z, 0.0f) * water * step(inked_at, written) *
                  ((1.2f + 4.5f * map.w) * seconds);
    real inked = clamp(0.5f + map.x * cells_to_height, 0.0f, 1.0f);
    real dry = smoothstep(0.1f, 0.0f, water);
    dye = dye + lifted * inked * (1.25f * richness) -
          (0.9f * dry * dye + (1.0f + 5.0f * flow.w * flow.w) * flow.w * (dye + 0.05f) + 0.004f) * seconds;
    return max(real3(dye, water, here.z + lifted - 0.3f * dry * seconds), 0.0f);
}

// How much of the letters' ink is left, and how wet it has been made.
SHADE real2 ink_state(real3 wash, real4 map, real2 progress, float lasting) {
    return real2(
        min(1.0f - wash.z, smoothstep(0.62f, 0.1f, progress.y + 0.2f * min(progress.y * 5.0f, 1.0f) * (map.w - 0.5f))) *
            lasting,
        wash.y);
}

SHADE real loose_dye(real dye, real3 map, float lasting) { return max(dye * map.z * map.z * lasting - 0.004f, 0.0f); }
