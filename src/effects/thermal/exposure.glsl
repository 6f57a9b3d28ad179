// What a thermal camera senses on the plate's cells. Each result is a position on the colour ramp, from 0 to 1, which
// is called a "place on the ramp". `cell.place` is still a position on the canvas.
#include "effects/thermal/plate_edge.glsl"
#include "effects/toolkit/fluid/flow.glsl"

// The place on the ramp of bare plate near letters. It stops short of the top, to leave them room.
KERNEL real plate_place(real heat) {
    real sensed_heat = min(heat, 1.0f);
    return (0.5f + 0.2f * sensed_heat) * sensed_heat + 0.11f * heat / (heat + 0.1f);
}

// What is added to plate_place() so that bare plate can reach white. Most of it is left out where `near` says that
// there are letters.
KERNEL real white_place(real heat, real near) {
    return 0.14f * smoothstep(0.12f, 0.65f, heat) * (1.0f - 0.7f * near) +
           0.06f * smoothstep(0.7f, 1.05f, heat) * (1.0f - near);
}

struct Shimmer {
    float scale;  // of the text
    float strength;
    float2 slow;  // how far three sizes of noise have risen
    float2 quick;
    float2 quickest;
    uint key;
};

// On coarse cells: the warmth of the air that has come up from below, how far that air has swayed, and the warmth that
// the plate takes from the radiation of its hot parts.
SHADE real3 surround(Cell cell, Table heat, CUBIC real radiation, float4 area, Shimmer shimmer, float glow,
                     PlateEdge edge) {
    real risen = 0.0f;
    real sway = 0.0f;
    if (shimmer.strength > 0.0f) {
        real2 at = cell.place * (1.0f / shimmer.scale);
        sway = rising_noise(at * real2(4.0f, 5.0f), shimmer.slow, shimmer.key).value +
               0.3f * rising_noise(at * real2(9.0f, 12.0f), shimmer.quickest, shimmer.key + 3u).value;
        // The air rises higher in some places than in others.
        real tall = 1.0f + 1.1f * rising_noise(at * real2(3.4f, 0.8f), shimmer.slow, shimmer.key + 2u).value;
        for (int tap = 1; tap <= 5; ++tap) {
            float below = 0.042f * float(tap) * shimmer.scale;
            real2 from = cell.place + real2(0.4f * sway, tall) * below;
            risen += min(lookup(heat, uv_in(area, from)).x, 0.6f) * (0.44f - 0.07f * float(tap));
        }
    }
    real room = edge_fade(cell.place, edge);
    return real3(max(risen - 0.03f, 0.0f) * shimmer.strength * room, sway, glow * radiation * room);
}

// The white-hot spot in which the hidden line shows.
struct HiddenSpot {
    float2 centre;
    float2 reach;     // half the size of the line, or zeros for none
    float4 headline;  // the bounds of the main text
    float heat;       // the heat at the centre at which the line begins to show
};

// As the hidden line comes, the plate round it dims (x) and the headline clears (y), so that it is the hottest thing in
// view. `spot` is the heat at its middle, and `uptake` roughens the outline of the clearing.
KERNEL real2 yielding_to(HiddenSpot hidden, Table spot, real2 place, real uptake) {
    real2 shares = real2(0.0f);
    if (hidden.reach.x > 0.0f) {
        real per_reach = 1.0f / length(real2(hidden.reach));
        real2 offset = place - hidden.centre;
        // A line that lies on the headline needs more room, or pieces of letters would stand round it.
        real from_headline = distance_to_box(real2(hidden.centre), hidden.headline) * per_reach;
        real room = mix(2.8f, 0.8f, smoothstep(0.3f, 1.2f, from_headline));
        real from_line = length(max(abs(offset) - 0.9f * hidden.reach, 0.0f)) * per_reach;
        shares = real2(smoothstep(4.0f, 1.8f, length(offset) * per_reach),
                       smoothstep(room, 0.25f * room, from_line * uptake)) *
                 smoothstep(hidden.heat - 0.05f, hidden.heat + 0.05f, real(entry(spot, 0, 0).x));
    }
    return shares;
}

struct Sensor {
    float gain;  // multiplies the heat that is sensed, and leaps with a beat
    float reveal_from;
    float reveal_to;
    float boost;
    float bleed;
    float2 plate_gain;  // the plate's place on the ramp is multiplied by x, and near letters by up to x + y
    float grain;
    uint key;
};

struct Exposure {
    real plate;     // bare plate's place on the ramp
    real2 letters;  // a letter's place on the ramp, and its opacity; both are zero away from letters
};

// `shapes` and `densest` are those of Thermal::Maps, `around` is from surround(), `air` is what the plumes add to the
// place on the ramp, and `spot` is the heat at the hidden line.
SHADE Exposure expose(Cell cell, real heat, real uptake, real conductivity, real3 shapes, real3 around, real air,
                      Table densest, Table spot, HiddenSpot hidden, Sensor sensor, Shimmer shimmer) {
    Exposure exposure;
    exposure.plate = 0.0f;
    exposure.letters = real2(0.0f);
    mask is_warm = heat + around.x + around.z > 0.01f;
    if (anywhere(is_warm)) {
        real halo = shapes.x;
        real seen = heat * sensor.gain;
        real2 yielding = yielding_to(hidden, spot, cell.place, uptake);
        real dimmed = yielding.x;
        real cleared = yielding.y;
        real reveal = smoothstep(sensor.reveal_from, sensor.reveal_to, seen) * (1.0f - cleared);
        real place = plate_place(seen) + white_place(seen, shapes.z * shapes.z * (1.0f - cleared));
        place -= 0.45f * dimmed * place * place;
        // A stroke is hottest along its middle, since its edges give their heat to the plate.
        real lift = reveal * sensor.boost * (0.3f + 0.33f * (1.0f - place));
        // A hairline has no middle, and is as hot all over.
        real thin = smoothstep(0.45f, 0.12f, real(entry(densest, 0, 0).x));
        real letter = place + lift * (0.75f + 0.3f * mix(halo, 1.8f, thin) + 0.45f * min(air, 0.3f) +
                                      0.6f * clamp(seen - 0.45f, -0.12f, 0.1f));

        real wisps = 0.0f;
        if (anywhere(around.x > 0.0f)) {
            real2 at = cell.place * (1.0f / shimmer.scale);
            real2 swayed = real2(at.x * 11.0f + 0.7f * around.y, at.y * 2.4f + 0.4f);
            real ripple = rising_noise(swayed, shimmer.quick, shimmer.key + 1u).value;
            // A veil of air has a bright fold along one edge, and fades toward the other.
            real veil = smoothstep(-0.2f, 0.0f, ripple) * (0.35f + 0.65f * smoothstep(0.5f, -0.05f, ripple));
            wisps = around.x * (0.1f + 0.36f * veil) * (0.85f + 0.5f * around.y);
            letter += 0.16f * lift * ripple * min(around.x * 3.0f, 1.0f);
        }
        real radiated = around.z * uptake * uptake * uptake * (0.75f + 0.25f * conductivity);
        real ambient = 0.36f * radiated / (radiated + 0.11f) + wisps;
        // Heat bleeds from the letters' edges along the veins that conduct it best.
        real bleed = sensor.bleed * (1.0f - 0.7f * thin) * lift * halo * (0.15f + 0.85f * conductivity);
        real plate = place + ambient * max(1.0f - 2.1f * place, 0.06f) + bleed;
        // The faintest warmth is left out, or it would veil the whole of a transparent frame.
        plate = max(plate - 0.05f * max(1.0f - plate, 0.0f), 0.0f) * (sensor.plate_gain.x + sensor.plate_gain.y * halo);

        // Letters that have hardly surfaced are no darker than the plate round them.
        letter += max(plate - place, 0.0f) * (1.0f - reveal);
        real2 chance = random2(hashed(cell.number + sensor.key));
        real noise = sensor.grain * (chance.x - chance.y);
        exposure.plate = select(is_warm, plate + noise * min(12.0f * plate, 1.0f), real(0.0f));
        exposure.letters =
            select(is_warm && halo > 0.0f && lift > 0.0f, real2(letter + noise, min(7.0f * lift, 1.0f)), real2(0.0f));
    }
    return exposure;
}

// A place on the ramp, and the length of its gradient per cell.
SHADE real2 with_steepness(Cross place) {
    return real2(place.here, 0.5f * length(real2(place.east - place.west, place.south - place.north)));
}
