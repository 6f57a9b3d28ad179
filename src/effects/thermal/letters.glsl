// Bakes the letters as the camera sees them: their outlines, their sides, and the emissivity of both.
#include "effects/thermal/surface.glsl"

// Voronoi cells: how far a place is from its cell's border, and a random number that is the cell's own.
KERNEL real2 flake_at(real2 place, uint key) {
    real2 first = floor(place) - 1.0f;
    real nearest = 9.0f;
    real second = 9.0f;
    real chance = 0.0f;
    for (int down = 0; down < 3; ++down) {
        for (int across = 0; across < 3; ++across) {
            real2 corner = first + real2(float(across), float(down));
            real4 own = random4(hashed(corner, key));
            real2 offset = place - corner - xy(own);
            real apart = dot(offset, offset);
            chance = select(apart < nearest, own.z, chance);
            second = min(second, max(nearest, apart));
            nearest = min(nearest, apart);
        }
    }
    return real2(sqrt(second) - sqrt(nearest), chance);
}

// How much mill scale, the dark oxide on forged steel, dims a hot letter. It lies in patches of flakes of two sizes,
// and the cracks between them are bare. `at` is in ems, and `rim` is 1 at a letter's edge, where scale gathers.
KERNEL real mill_scale(real2 at, real rim, float weathering, uint key) {
    real patches = fractal_noise(at * real2(3.6f, 2.4f), 4, key) + 0.1f * rim + 0.05f * (weathering - 1.0f);
    real dimming = 0.0f;
    if (anywhere(patches > -0.25f)) {
        Noise rough = simplex(at * 55.0f, key + 1u);
        real2 warped = at + 0.0045f * simplex(at * 13.0f, key + 2u).gradient + 0.0011f * rough.gradient;
        real2 large = flake_at(warped * real2(13.0f, 9.0f), key + 3u);
        real2 small = flake_at(warped * 43.0f, key + 4u);
        real crust = smoothstep(-0.08f, 0.34f, patches - 0.2f * large.y) * smoothstep(0.01f, 0.11f, large.x) *
                     (0.45f + 0.5f * (1.0f - large.y) * smoothstep(0.0f, 0.6f, large.x) + 0.12f * rough.value);
        real crumbs = smoothstep(0.0f, 0.25f, small.x) * smoothstep(0.0f, 0.45f, patches + 0.4f - 0.7f * small.y);
        dimming = weathering * min(0.25f + weathering, 1.0f) * (0.38f * crust + 0.07f * crumbs) *
                  smoothstep(-0.25f, -0.1f, patches);
    }
    return dimming;
}

struct Relief {
    float4 area;  // of the coverage and the distance, on the flat plate
    float em;
    float depth;   // in canvas units
    float shadow;  // the strength of the shadow at a letter's foot
    int steps;     // along a line of sight, from the letters' faces to the plate
};

KERNEL real depth_in(Table distances, Relief relief, real2 place) {
    return lookup(distances, uv_in(relief.area, place)).x;
}

// Follows a line of sight from `place` along `slant`. It gives the deepest that the line gets into a letter, which is
// negative for a miss, and the share of the way at which it first enters one or else comes nearest.
KERNEL real2 sighted(Table distances, Relief relief, real2 place, real2 slant, float pixel) {
    real deepest = depth_in(distances, relief, place);
    mask is_near = deepest > -length(slant) - pixel;
    real share = 0.0f;
    float stride = 1.0f / float(relief.steps);
    for (int taken = 0; taken < relief.steps; ++taken) {
        mask goes_on = is_near && deepest < pixel;
        if (!anywhere(goes_on)) break;
        real there = depth_in(distances, relief, place + slant * (float(taken + 1) * stride));
        real entered = stride * (float(taken) + clamp(-deepest / max(there - deepest, 1e-6f), 0.0f, 1.0f));
        share = select(goes_on && deepest < 0.0f && there > deepest, entered, share);
        deepest = select(goes_on, max(deepest, there), deepest);
    }
    return real2(deepest, share);
}

KERNEL real2 outward_at(Table distances, Relief relief, real2 place, float pixel) {
    real2 across = real2(1.5f * pixel, 0.0f);
    real2 down = real2(0.0f, 1.5f * pixel);
    return normalize(real2(depth_in(distances, relief, place - across) - depth_in(distances, relief, place + across),
                           depth_in(distances, relief, place - down) - depth_in(distances, relief, place + down)) +
                     1e-7f);
}

// The four channels are the letters' coverage, their emissivity divided by 1.25, the shading of the ink where letters
// are tinted, and the share of the coverage that can take the ink, which leaves out the shadow.
SHADE real4 letter_surface(Cell cell, Table coverage, Table distances, View view, Relief relief, Finish finish,
                           uint key) {
    real2 place = on_plate(view, cell.place);
    real2 at = (place - view.pivot) * (1.0f / relief.em);
    real face = lookup(coverage, uv_in(relief.area, place)).x;
    real side = 0.0f;
    real side_emissivity = 0.0f;
    real rim = 0.0f;
    real corner = 0.0f;
    real emissivity = 1.0f;
    if (relief.depth > 0.0f) {
        real2 slant = side_at(view, cell.place) * relief.depth;
        real inside = depth_in(distances, relief, place);
        real2 sight = sighted(distances, relief, place, slant, finish.pixel);
        side = clamp(sight.x * (1.0f / finish.pixel) + 0.5f, 0.0f, 1.0f);
        // The plate is darker in the corner at a letter's foot, which seats the letter on it.
        real foot = depth_in(distances, relief, place + slant);
        corner = relief.shadow * smoothstep(-0.035f * relief.em, 0.0f, foot) *
                 smoothstep(0.0f, 0.02f * relief.em, foot - inside);
        if (anywhere(face + side > 0.0f)) {
            real2 hit = place + slant * sight.y;
            real2 outward = outward_at(distances, relief, hit, finish.pixel);
            // A cutting torch leaves lines from front to back, and the plate chills the foot of a side.
            real cut = simplex(real2((hit.x + hit.y) * (70.0f / relief.em), 0.8f * sight.y), key + 5u).value;
            side_emissivity =
                0.64f - 0.06f * sight.y - 0.07f * outward.y + 0.025f * cut - 0.12f * smoothstep(0.72f, 1.0f, sight.y);
            float chamfer = 0.013f * relief.em;
            real bevel = smoothstep(chamfer + finish.pixel, chamfer - finish.pixel, inside);
            emissivity += bevel * (0.045f + 0.04f * outward.y - 0.05f * outward.x) -
                          0.04f * smoothstep(0.07f * relief.em, 0.0f, inside);
            rim = smoothstep(0.05f * relief.em, 0.0f, inside);
        }
    }
    real dimming = 0.0f;
    if (anywhere(face > 0.0f)) {
        // The letters are brushed across the plate's grain, so that they look like separate pieces.
        real lines = brushed(real2(place.y, 0.9f * place.x) - 0.5f, finish.rows, 22.0f, key + 6u);
        emissivity += finish.brushing * (0.02f * lines + 0.014f * (random1(hashed(cell.number + key)) - 0.5f));
        // Flakes of under a pixel would only be noise.
        if (finish.weathering > 0.0f)
            dimming = mill_scale(at, rim, finish.weathering, key) * smoothstep(25.0f, 110.0f, relief.em / finish.pixel);
    }
    // The face hides the side, and both hide the shadow in the corner.
    real covered = max(max(face, side), corner);
    real3 shares = real3(face, max(side - face, 0.0f), covered - max(face, side)) / max(covered, 1e-3f);
    real scaled = 1.0f - 1.3f * dimming * smoothstep(0.4f, 1.0f, real(finish.weathering));
    return real4(covered, 0.8f * dot(shares, real3(emissivity - dimming, side_emissivity, real(0.27f))),
                 dot(shares, real3(scaled, 0.85f * side_emissivity, real(0.0f))), shares.x + shares.y);
}

// The letters as the camera sees them, sides and all, on the plate's cells.
SHADE real letters_in_view(Cell cell, Table coverage, float4 area, View view, float depth) {
    real2 place = on_plate(view, cell.place);
    real2 slant = side_at(view, cell.place) * depth;
    return max(lookup(coverage, uv_in(area, place)).x, 0.8f * lookup(coverage, uv_in(area, place + 0.8f * slant)).x);
}
