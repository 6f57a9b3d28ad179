// The look: what a thermal camera would make of the plate.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

// The place on the ramp of bare plate near letters. It stops short of the top, to leave them room.
KERNEL real plate_place(real heat) { return 1.0155f * (1.0f - exp(-1.55f * min(heat, 1.0f))); }

// What bare plate adds to that, far from letters, to reach white.
KERNEL real white_place(real heat) { return 0.2f * smoothstep(0.7f, 1.0f, heat); }

// How much of the hidden line shows, from the heat at its middle.
KERNEL real hidden_share(Table spot, float hidden_heat) {
    return smoothstep(hidden_heat, hidden_heat + 0.07f, real(entry(spot, 0, 0).x));
}

// A disc in which the sensor saturates once the plate has `heat` at its centre, to clear a ground for the hidden line.
struct Saturation {
    float2 centre;
    float radius;  // zero for none
    float heat;
};

struct Sensor {
    float gain;  // it leaps with a beat
    float reveal_from;
    float reveal_to;
    float boost;
    float glow;
    float2 plate_gain;  // the plate's place is multiplied by x, and by y more at letters
};

// On the plate's grid: the place on the ramp, how far letters stand above it, and how steep it is, a cell.
// `spot` is the heat at the disc's centre.
SHADE real3 expose(Cell cell, Cross heat, real halo, real heat_mask, Table spot, Saturation disc, Sensor sensor) {
    real burnt = 0.0f;
    if (disc.radius > 0.0f) {
        real2 offset = (cell.place - disc.centre) * (1.0f / disc.radius);
        burnt = hidden_share(spot, disc.heat) * smoothstep(1.0f, 0.35f, dot(offset, offset));
    }
    real seen = heat.here * sensor.gain;
    real reveal = smoothstep(sensor.reveal_from, sensor.reveal_to, seen) * (1.0f - burnt);

    real place = plate_place(seen) + white_place(seen) * (1.0f - heat_mask * heat_mask * (1.0f - burnt));
    real lift = reveal * sensor.boost * (0.13f + 0.42f * (1.0f - place));
    real shed = 0.3f * sensor.glow * halo * lift;
    // A stroke is hottest along its middle, as a warm body is.
    real core = lift * (0.93f + 0.09f * halo);
    real steepness =
        0.5f * length(real2(heat.east - heat.west, heat.south - heat.north)) * (1.574f - 1.55f * min(place, 0.8f));
    real plate = place + shed - 0.04f * (1.0f - place);
    real shown = plate * (sensor.plate_gain.x + sensor.plate_gain.y * halo);
    // The faintest warmth is left out, or it would veil the whole of a transparent frame.
    return select(heat.here < 0.025f, real3(0.0f), real3(shown, core - shed + (plate - shown), steepness));
}

const float isotherm_count = 9.0f;

// `line_scale` turns a distance in the plate's cells into half-widths of an isotherm. Letters turn to `ink` by
// `tint` once they are warm, and short of white heat; those with colours of their own turn wholly to them.
SHADE real4 photograph(Cell cell, SPARSE CUBIC real3 exposure, real letters, Table colours, float isotherms,
                       float line_scale, float grain, float4 ink, float tint, Table tints, float4 tinted_area,
                       uint key) {
    real bands = exposure.x * isotherm_count;
    real apart = abs(fract(bands) - 0.5f) * (line_scale / isotherm_count) / (exposure.z + 1e-4f);
    real isotherm = max(1.0f - apart, 0.0f) * (1.0f - letters);

    real2 chance = random2(hashed(cell.number + key));
    real texture_gain = min(exposure.x * 25.0f, 1.0f);
    real place =
        exposure.x + letters * exposure.y + texture_gain * (isotherms * isotherm + grain * (chance.x - chance.y));
    real4 colour = ramp(colours, place);
    if (tint > 0.0f || tinted_area.z > 0.0f) {
        real own = exposure.x + exposure.y;
        real warm = letters * smoothstep(0.25f, 0.52f, own) * smoothstep(1.02f, 0.95f, own);
        real4 paint = tint_at(tints, tinted_area, cell.place) * warm;
        colour = paint + mix(colour, real4(ink), tint * warm) * (1.0f - paint.w);
    }
    return colour;
}

// `shift` leads from the frame's pixels to the line's.
SHADE real4 print_hidden(Cell cell, Table line, Table spot, float2 shift, float hidden_heat, float4 colour) {
    return colour * (fetch(line, cell.index + shift).x * hidden_share(spot, hidden_heat));
}

// A cold plate is not blank: it is faintly mottled, and the sensor has columns and grain of its own.
SHADE real4 cold_plate(Cell cell, float4 ground, float4 cool, float mottle, float grain, uint key) {
    real2 offset = cell.uv - 0.5f;
    real lens = max(1.0f - 2.2f * dot(offset, offset), 0.0f);
    real2 chance = random2(hashed(cell.number + key));
    real column = random1(hashed(to_bits(cell.uv.x * 640.0f) + key)) - 0.5f;
    real warmth = lens * (0.14f + 0.1f * mottle * simplex(cell.place * 1.7f, key).value) +
                  grain * (7.0f * (chance.x - chance.y) + 2.5f * column);
    return real4(mix(real3(xyz(ground)), real3(xyz(cool)), warmth), 1.0f);
}

// The HUD's bar: the colours of bare plate from ambient to `top`, across the rectangle `bar`.
SHADE real4 scale_bar(Cell cell, Table colours, float4 bar, float top, float4 ground, float opacity) {
    real heat = top * clamp((cell.place.x - bar.x) / bar.z, 0.0f, 1.0f);
    real4 colour = ramp(colours, plate_place(heat) + white_place(heat));
    return (colour + ground * (1.0f - colour.w)) * opacity;
}
