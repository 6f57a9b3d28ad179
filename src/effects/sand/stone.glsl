// Sandstone, and how much of it is still standing. Positions are in canvas units, and the lengths of the stone's
// texture are in letter heights.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "effects/toolkit/solids/surfaces.glsl"
#include "kernel/voronoi.glsl"

struct Rock {
    float4 ink;
    float per_height;
    float pixel;
    float weathering;
    float boldness;
    uint key;
};

// An entrance fills the letters from their foot, in cones under the spouts.
struct Piling {
    float foot;
    float span;
    float slope;
    float per_pixel;
};

struct Paint {
    float4 colour;
    float4 tinted_area;
    float plain;
    float lasting;
    float height;
    float floor_y;
    float pulse;
    uint key;
};

// Steps the wear, from 0 to 1 (x), and the seconds since it began (y). Wear grows under the pointer and in a burst.
// From 1.1 s after it began, the stone grows back wherever neither is touching it.
SHADE real2 worn(Cell cell, real2 wear, float4 stroke, float radius, float2 burst_at, float burst_radius,
                 float seconds) {
    real touch = 0.0f;
    if (radius > 0.0f) touch = smoothstep(1.5f * radius, 0.3f * radius, sqrt(squared_distance_to(cell.place, stroke)));
    if (burst_radius > 0.0f)
        touch = max(touch, smoothstep(burst_radius, 0.5f * burst_radius, length(cell.place - burst_at)));
    real amount = max(wear.x - 0.9f * seconds * step(1.1f, wear.y), min(touch, wear.x + 14.0f * seconds));
    return select(amount > 0.0f, real2(amount, min(wear.y + seconds, 9.0f)), real2(0.0f));
}

SHADE real4 standing(CUBIC real2 progress, real2 wear) { return real4(progress, wear); }

// Returns the height of the stone's face (x), its albedo (y), and the distance inside its chipped edge (z). The joints
// between its horizontal beds are worn into grooves, and each bed has thin layers at a slant of its own.
SHADE real3 stone_relief(Cell cell, real depth, Rock rock) {
    real2 place = cell.place * rock.per_height;
    real lumps = fractal_noise(place * 5.0f, 4, rock.key);
    real level = place.y * 6.5f + 0.6f * simplex(place * real2(0.9f, 1.6f), rock.key + 1u).value + 0.08f * lumps;
    real2 own = random2(hashed(real2(floor(level), 3.0f), rock.key));
    real groove = smoothstep(0.075f + 0.08f * lumps, 0.0f, min(fract(level), 1.0f - fract(level))) *
                  smoothstep(-0.6f, 0.3f, simplex(place * real2(2.6f, 5.0f), rock.key + 2u).value);
    real layers = simplex(real2(place.x * 1.5f,
                                (place.y + (own.x - 0.5f) * 0.7f * place.x) * 44.0f + 0.8f * lumps + 2.0f * level),
                          rock.key + 3u)
                      .value;
    Site pore = nearest_site(place * real2(9.0f, 11.0f) + 0.3f * lumps, rock.key);
    real pit = smoothstep(0.45f * pow(pore.chance.x + 1e-4f, 6.0f) + 0.001f, 0.0f,
                          length(pore.offset * real2(0.75f, 1.0f) + 0.2f * lumps));
    real grit = simplex(place * min(110.0f, 0.36f / rock.pixel), rock.key + 4u).value;
    real chips = 0.016f * lumps - 0.014f * groove -
                 0.04f * smoothstep(0.25f, 0.6f, simplex(place * 4.3f, rock.key + 5u).value + 0.4f * lumps - 0.25f) +
                 0.002f * grit;
    real inside = depth * rock.per_height + (0.008f + chips * rock.weathering) * rock.boldness;
    real rise = min(inside / 0.03f, 1.0f);
    return real3(0.017f * rise * (2.0f - rise) +
                     rock.weathering * (0.007f * lumps + 0.005f * abs(lumps) - 0.008f * groove + 0.0011f * layers +
                                        0.0008f * simplex(place * 21.0f, rock.key + 7u).value - 0.016f * pit +
                                        0.009f * (own.y - 0.3f) * (1.0f - fract(level))) +
                     0.0005f * grit,
                 (0.72f + 0.42f * own.y + 0.3f * layers * (1.0f + lumps) + 0.42f * grit + 0.2f * lumps) *
                     (1.0f - (0.5f * groove + 0.2f * pit) * min(rock.weathering, 1.0f)),
                 inside);
}

// Bakes the stone. Returns the light on its face (x) and on its side (y), the order in which it crumbles, from about 0
// to 1 (z), and its coverage (w). The top crumbles first, in clods.
SHADE real4 lit_stone(Cell cell, Cross height, real3 relief, Cross depth, Rock rock) {
    real2 outward = normalize(real2(depth.west - depth.east, depth.north - depth.south) + 1e-7f);
    real3 normal =
        normalize(real3(real2(height.west - height.east, height.north - height.south) * (0.5f / rock.pixel), 1.0f));
    real sun = max(dot(normal, real3(-0.76f, -0.42f, 0.5f)), 0.0f);
    real2 place = cell.place * rock.per_height;
    real clod = nearest_site(place * real2(12.0f, 16.0f), rock.key + 6u).chance.x;
    real order = 0.78f * clamp((cell.place.y - rock.ink.y) / rock.ink.w, 0.0f, 1.0f) + 0.13f * clod + 0.04f +
                 0.06f * simplex(place * 2.3f, rock.key).value;
    return real4(relief.y * (0.045f + 0.85f * sun * sqrt(sun)),
                 0.04f + 0.34f * max(dot(outward, real2(-0.62f, -0.78f)), 0.0f) + 0.02f * outward.y * outward.y, order,
                 clamp(0.5f + relief.z / rock.pixel, 0.0f, 1.0f));
}

// Shadows are redder than lights, since their light has bounced off more sand.
KERNEL real3 sunlit(real3 colour, real light) {
    real3 tone = decoded(colour);
    return exposed(mix(tone * tone / (largest(tone) + 1e-4f), tone, min(0.2f + 2.2f * light, 1.0f)) *
                   (light * (3.2f + 5.0f * light)));
}

KERNEL real wear_needed(real order) { return 0.25f + 0.7f * fract(order * 11.0f); }

SHADE Lit show_stone(Cell cell, SPARSE real4 stone, SPARSE real coverage, real4 own, real4 state, real from_spout,
                     Piling piling, Paint paint) {
    real filled =
        (state.x - 0.1f) * (1.0f / 0.8f) * piling.span - (piling.foot - cell.place.y) - piling.slope * from_spout;
    real left = min((stone.z + 0.02f - 1.7f * state.y) * 50.0f, (wear_needed(stone.z) - state.z) * 12.0f);
    real cover = mix(stone.w, coverage, step(0.75f, paint.plain)) *
                 max(clamp(filled * piling.per_pixel, 0.0f, 1.0f), step(0.95f, state.x)) * clamp(left, 0.0f, 1.0f) *
                 paint.lasting;
    if (!anywhere(cover > 0.0f)) return unlit();
    real share = min(own.w / max(coverage, 0.004f), 1.0f);
    real4 colour = mix(real4(paint.colour), real4(held_in(own), 1.0f), share);
    real3 straight = held_in(colour);
    // Fresh sand is smooth, and a broken edge is dark.
    real fresh = smoothstep(0.22f, 0.0f, filled / paint.height) * smoothstep(0.95f, 0.85f, state.x);
    real broken = 1.0f - 0.4f * smoothstep(3.5f, 1.0f, left) * step(0.001f, state.y + state.z);
    Lit result;
    result.front =
        real4(mix(sunlit(straight, mix(stone.x, 0.3f, 0.6f * fresh) * (1.0f + 0.3f * paint.pulse) *
                                       (0.72f + 0.4f * smoothstep(0.0f, paint.height, paint.floor_y - cell.place.y))),
                  straight, paint.plain) *
                  broken,
              1.0f) *
        (cover * colour.w);
    result.side = real4(mix(sunlit(straight, mix(stone.y, 0.16f, fresh)), straight * 0.65f, paint.plain), 1.0f) *
                  (cover * cover * colour.w);
    return result;
}

// The height of the loose sand at each x. `ground` holds each column's heap (x) and its amount of ink (y). A low drift
// is added round the ink, scaled by `seat`.
SHADE real ground_level(Cell cell, Table ground, float4 area, float seat, float height) {
    real x = cell.place.x;
    real2 column = xy(lookup(ground, real2((x - area.x) / area.z, 0.5f)));
    real beside = lookup(ground, real2((x - 0.14f * height - area.x) / area.z, 0.5f)).y +
                  lookup(ground, real2((x + 0.1f * height - area.x) / area.z, 0.5f)).y;
    real drift = smoothstep(0.0f, 1.3f, column.y + beside) *
                 (0.042f + 0.016f * sin(x * 5.0f / height) + 0.005f * sin(x * 13.0f / height));
    return length(real2(column.x, drift * (seat * height)));
}

KERNEL real heap_at(real x, Table ground, float4 area) { return ramp(ground, (x - area.x) / area.z).x; }

SHADE real4 show_heaps(Cell cell, Table ground, float4 area, Table desert, float2 canvas, Table tints, float4 loose,
                       float pixel, Paint paint, float4 box, float per_margin) {
    real top = heap_at(cell.place.x, ground, area);
    real up = paint.floor_y + 0.012f * paint.height - cell.place.y;
    real4 result = real4(0.0f);
    if (anywhere(up < top + pixel && up > -0.6f * top - 0.1f * paint.height && top > 0.0f)) {
        // A heap is a cone, so its lit and shaded sides widen toward its toe.
        real reach = 0.015f * paint.height + 0.6f * max(top - up, 0.0f);
        real slope = (heap_at(cell.place.x + reach, ground, area) - heap_at(cell.place.x - reach, ground, area)) /
                     (2.0f * reach);
        real grain = random1(hashed(cell.number + paint.key)) - 0.5f;
        // On the effect's own backdrop, a heap takes its colour from the desert just in front of it.
        real4 usual = real4(loose);
        if (canvas.x > 0.0f)
            usual = mix(
                lookup(desert, real2(cell.place.x, cell.place.y + 0.7f * top + 0.3f * max(up, 0.0f)) / real2(canvas)),
                usual, 0.25f * smoothstep(-0.2f * top, top, up));
        real4 colour = own_or(usual, tint_at(tints, paint.tinted_area, cell.place));
        real cover = clamp((top - up) / pixel + grain, 0.0f, 1.0f) *
                     smoothstep(-0.6f * top - 0.1f * paint.height, 0.0f, up) *
                     smoothstep(0.0f, 0.012f * paint.height, top);
        result = real4(min(xyz(colour) * (0.98f + 0.5f * slope + 0.1f * grain), real3(colour.w)), colour.w) *
                 (cover * paint.lasting * near_box(cell.place, box, per_margin));
    }
    return result;
}
