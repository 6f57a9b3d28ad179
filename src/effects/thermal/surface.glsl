// Bakes the emissivity of the plate and of the letters: how warm each pixel looks for the heat that it has. A thermal
// camera sees a surface only by that, so scratches, rust and rivets show wherever the plate is warm, and nowhere else.
#include "effects/thermal/view.glsl"
#include "kernel/noise.glsl"

struct Finish {
    float brushing;
    float weathering;
    float plating;
    float pixel;  // in canvas units
};

// 1 within `half_width` of a line that is `apart` away, with a smooth edge. A line thinner than a pixel is fainter.
KERNEL real line_at(real apart, float half_width, float pixel) {
    return clamp((half_width - abs(apart)) * (1.0f / pixel) + 0.5f, 0.0f, min(2.0f * half_width / pixel, 1.0f));
}

// Lines of brushing, within -1 to 1. Each row has noise of its own along it, and rows are blended.
KERNEL real brushed(real2 place, float rows, float lengths, uint key) {
    // The lines follow wide arcs, as a grinding wheel leaves them. Level ones would look like a screen's.
    real across = (place.y + place.x * (0.1f + 0.07f * place.x)) * rows;
    real row = floor(across);
    real sum = 0.0f;
    for (int side = 0; side < 2; ++side) {
        real own = row + float(side);
        real along = place.x * lengths + fract(own * 0.618f) * 7.0f;
        real2 ends = real2(random1(hashed(real2(floor(along), own), key)),
                           random1(hashed(real2(floor(along) + 1.0f, own), key)));
        sum += mix(ends.x, ends.y, fract(along)) * (1.0f - abs(across - own));
    }
    return 2.0f * sum - 1.0f;
}

// One slightly curved scratch in each square of this side, of a random strength that is mostly faint.
KERNEL real scratches(real2 place, float side, float pixel, uint key) {
    real2 at = place * (1.0f / side);
    real4 own = random4(hashed(floor(at), key));
    real2 heading = normalize(real2(own.x - 0.5f, 0.7f * (own.y - 0.5f)));
    real2 offset = fract(at) - 0.35f - 0.3f * zw(own);
    real along = dot(offset, heading);
    real aside = offset.x * heading.y - offset.y * heading.x + (own.w - 0.5f) * 0.4f * along * along;
    return line_at(aside * side, 0.0005f, 1.3f * pixel) * smoothstep(0.35f, 0.0f, abs(along)) * own.z * own.z;
}

// A domed rivet of bare metal. It is dull but for where it mirrors the heat, which is toward the middle of the plate,
// and the crevice round it is bright, as any cavity is. `offset` is in its radii.
KERNEL real rivet(real2 offset, real2 toward, real worn, float pixel) {
    real reach = length(offset);
    real facing = dot(offset, toward);
    real2 off_glint = offset - toward * 0.48f;
    real head = 0.7f + 0.25f * worn + 0.45f * facing + 1.35f * exp(-9.0f * dot(off_glint, off_glint));
    real crevice = 1.0f + 0.45f * smoothstep(1.35f, 1.0f, reach) * facing;
    real2 off_shadow = offset + toward * 0.65f;
    real shadow = 1.0f - 0.42f * smoothstep(1.45f, 0.6f, length(off_shadow));
    return mix(crevice * shadow, head, clamp((1.0f - reach) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f));
}

// The seams between sheets and their rivets, as a factor. `stain` is rust's noise.
KERNEL real riveted(real2 place, real stain, Finish finish, uint key) {
    const float pitch = sheet_width / 12.0f;
    const float inset = 0.034f;
    const float radius = 0.0115f;
    Sheet sheet = sheet_at(place);
    real2 toward = normalize(real2(-0.45f * place.x, -place.y) + real2(0.0f, 0.02f));
    real2 apart = abs(sheet.from_seams);
    mask is_upright = apart.x < apart.y;
    real seam = min(apart.x, apart.y);
    real facing = select(is_upright, -sign(sheet.from_seams.x) * toward.x, -sign(sheet.from_seams.y) * toward.y);
    real2 own = random2(hashed(sheet.number, key));
    real factor = (0.86f + 0.24f * own.x) * (1.0f - 0.2f * exp(-70.0f * seam) * (1.0f - facing));
    factor += line_at(seam - 0.0032f, 0.0011f, finish.pixel) * (0.4f + 0.6f * facing) * (1.0f + stain);
    factor *= 1.0f - 0.62f * line_at(seam, 0.0019f, finish.pixel);

    // A row of rivets runs along each side of a level seam.
    real2 spot = real2(floor(place.x * (1.0f / pitch)), 2.0f * sheet.number.y + step(0.0f, -sheet.from_seams.y));
    real4 dice = random4(hashed(spot, key + 1u));
    real2 offset = real2(place.x - (spot.x + 0.5f) * pitch, sheet.from_seams.y - sign(sheet.from_seams.y) * inset) +
                   (xy(dice) - 0.5f) * 0.003f;
    // Rust has run down from some of them.
    real run = smoothstep(0.0f, 0.01f, offset.y) * smoothstep(0.04f + 0.22f * dice.z * dice.z, 0.0f, offset.y) *
               smoothstep(0.014f, 0.002f, abs(offset.x + 0.006f * stain));
    factor *= 1.0f + 0.3f * finish.weathering * run * dice.z;
    return factor * rivet(offset * (1.0f / radius), toward, dice.w, finish.pixel / radius);
}

// Half the plate's emissivity, where 1 is usual.
SHADE real plate_surface(Cell cell, View view, Finish finish, uint key) {
    real2 place = on_plate(view, cell.place) - view.pivot;
    float finest = min(0.6f / finish.pixel, 560.0f);
    real lines = 0.6f * brushed(place, finest, 16.0f, key) + 0.4f * brushed(place, 0.19f * finest, 5.0f, key + 1u);
    real grit = random1(hashed(cell.number + key)) - 0.5f;
    real factor = 1.0f + finish.brushing * (0.2f * lines + 0.08f * grit);
    real stain = 0.0f;
    if (finish.weathering > 0.0f) {
        stain = fractal_noise(place * real2(7.0f, 5.0f), finish.plating > 0.0f ? 6 : 3, key + 2u);
        real marks = scratches(place, 0.31f, finish.pixel, key + 3u) +
                     scratches(place + 0.4f, 0.17f, finish.pixel, key + 4u) -
                     scratches(place + 0.7f, 0.11f, finish.pixel, key + 5u);
        factor += sqrt(finish.weathering) * (0.26f * stain + 1.0f * marks);
    }
    if (finish.plating > 0.0f) {
        // Paint has peeled in patches, and the bare steel under it looks cooler.
        real peeled = smoothstep(0.17f, 0.19f, stain) * smoothstep(0.5f, 0.15f, stain);
        factor *= mix(1.0f, riveted(place, stain, finish, key + 6u) * (1.0f - 0.12f * finish.weathering * peeled),
                      finish.plating);
    }
    return 0.5f * factor;
}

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

// How much mill scale dims hot steel. It lies in patches of flakes of two sizes, and the cracks between them are bare.
// `at` is in ems, and `rim` is 1 at a letter's edge, where scale gathers.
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
    float shadow;  // the strength of that at a letter's foot
    int steps;     // along a line of sight, from the letters' faces to the plate
};

// The letters' coverage, their emissivity divided by 1.25, how bright a brand's ink is there, and how much of
// the pixel takes that ink.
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
        // The line of sight is followed to where it first enters a letter, or else to where it comes nearest.
        real2 slant = side_at(view, cell.place) * relief.depth;
        real inside = lookup(distances, uv_in(relief.area, place)).x;
        real deepest = inside;
        real share = 0.0f;
        for (int taken = 1; taken <= relief.steps; ++taken) {
            real further = (float(taken) - 1.0f) / float(relief.steps);
            if (!anywhere(deepest < finish.pixel && inside > -length(slant) - finish.pixel)) break;
            real there =
                lookup(distances, uv_in(relief.area, place + slant * (further + 1.0f / float(relief.steps)))).x;
            real entry_at = further + clamp(-deepest / max(there - deepest, 1e-6f), 0.0f, 1.0f) / float(relief.steps);
            share = select(deepest < 0.0f && there > deepest, entry_at, share);
            deepest = max(deepest, there);
        }
        side = clamp(deepest * (1.0f / finish.pixel) + 0.5f, 0.0f, 1.0f);
        // The plate is darker in the corner at a letter's foot, which seats the letter on it.
        real foot = lookup(distances, uv_in(relief.area, place + slant)).x;
        corner = relief.shadow * smoothstep(-0.035f * relief.em, 0.0f, foot) *
                 smoothstep(0.0f, 0.02f * relief.em, foot - inside);
        if (anywhere(side > 0.0f)) {
            real2 hit = place + slant * share;
            float reach = 1.5f * finish.pixel;
            real2 outward = normalize(real2(lookup(distances, uv_in(relief.area, hit - real2(reach, 0.0f))).x -
                                                lookup(distances, uv_in(relief.area, hit + real2(reach, 0.0f))).x,
                                            lookup(distances, uv_in(relief.area, hit - real2(0.0f, reach))).x -
                                                lookup(distances, uv_in(relief.area, hit + real2(0.0f, reach))).x) +
                                      1e-7f);
            // A cutting torch leaves lines from front to back, and the plate chills the foot of a side.
            real cut = simplex(real2((hit.x + hit.y) * (70.0f / relief.em), 0.8f * share), key + 5u).value;
            side_emissivity =
                0.64f - 0.06f * share - 0.07f * outward.y + 0.025f * cut - 0.12f * smoothstep(0.72f, 1.0f, share);
            float chamfer = 0.013f * relief.em;
            real bevel = smoothstep(chamfer + finish.pixel, chamfer - finish.pixel, inside);
            emissivity += bevel * (0.045f + 0.04f * outward.y - 0.05f * outward.x) -
                          0.04f * smoothstep(0.07f * relief.em, 0.0f, inside);
            rim = smoothstep(0.05f * relief.em, 0.0f, inside);
        }
    }
    real dimming = 0.0f;
    if (anywhere(face > 0.0f)) {
        emissivity += finish.brushing * (0.02f * brushed(real2(place.y, 0.9f * place.x) - 0.5f,
                                                         min(0.6f / finish.pixel, 560.0f), 22.0f, key + 6u) +
                                         0.014f * (random1(hashed(cell.number + key)) - 0.5f));
        // Flakes of under a pixel would only be noise.
        if (finish.weathering > 0.0f)
            dimming = mill_scale(at, rim, finish.weathering, key) * smoothstep(25.0f, 110.0f, relief.em / finish.pixel);
    }
    // Each of the three lies behind the one before it.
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
