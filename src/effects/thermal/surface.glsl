// Bakes the emissivity of the plate: how warm each pixel looks for the heat that it has. A thermal
// camera sees a surface only by that, so scratches, rust and rivets show wherever the plate is warm, and nowhere else.
#include "effects/thermal/view.glsl"
#include "kernel/noise.glsl"

struct Finish {
    float brushing;
    float weathering;
    float plating;
    float pixel;  // in canvas units
    float rows;   // how many of the finest lines of brushing lie in one canvas unit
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

// The factor by which the seams between sheets, and their rivets, change the emissivity. `stain` is the noise that
// shapes the rust.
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
    real lines =
        0.6f * brushed(place, finish.rows, 16.0f, key) + 0.4f * brushed(place, 0.19f * finish.rows, 5.0f, key + 1u);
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
