// The physics of the plate. Heat is measured above ambient, and 1 is white.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

struct Metal {
    real conductivity;  // 0 to 2, as a share of the mean
    real uptake;        // of heat from outside, about 1
};

// `middle` is the canvas's, and `scale` is the text's size.
SHADE Metal cast_metal(Cell cell, float2 middle, float scale, float unevenness, uint key) {
    real2 place = (cell.place - middle) / scale;
    real2 warped = place + 0.018f * simplex(place * 3.0f, key).gradient;
    Metal metal;
    metal.conductivity = 1.0f + unevenness * clamp(3.0f * fractal_noise(warped * 8.0f, 3, key + 1u), -1.0f, 1.0f);
    metal.uptake = 1.0f + unevenness * 0.55f * fractal_noise(warped * 3.2f, 4, key + 2u);
    return metal;
}

// One explicit step of dT/dt = div(D grad T) - k T. What leaves one cell enters the next, so only `keep` loses heat.
// Past spread * conductivity = 1/4 the grid blows up, so the caller takes sub-steps.
SHADE real heat_step(Cross heat, Cross conductivity, float2 spread, float keep) {
    real across = (conductivity.here + conductivity.west) * (heat.west - heat.here) +
                  (conductivity.here + conductivity.east) * (heat.east - heat.here);
    real down = (conductivity.here + conductivity.north) * (heat.north - heat.here) +
                (conductivity.here + conductivity.south) * (heat.south - heat.here);
    real next = keep * (heat.here + 0.5f * (spread.x * across + spread.y * down));
    return select(next < 1e-7f, real(0.0f), next);
}

// In an overlay a title's plate ends at the margin round its box.
struct PlateEdge {
    float4 box;
    float per_margin;  // zero where the plate covers the canvas
};

// It falls from 1 to 0 on the way there. Heat follows it, so that the edge never shows.
KERNEL real edge_fade(real2 place, PlateEdge edge) {
    real near = 1.0f;
    if (edge.per_margin > 0.0f) near = near_box(place, edge.box, edge.per_margin);
    return near * near;
}

// dT = dose * Gaussian * (1 - T / limit): a dwell climbs toward the limit, and a dash barely marks.
SHADE real touch(Cell cell, real heat, real uptake, float4 stroke, float sigma, float dose, float limit,
                 PlateEdge edge) {
    real share = min(dose * uptake * swept_gaussian(cell.place, stroke, sigma) * (1.0f / limit), 1.0f);
    return heat + share * max(limit * edge_fade(cell.place, edge) - heat, 0.0f);
}

// A thermostat under the text: it closes `share` of the gap to `level` there, and never cools.
SHADE real fill(real heat, real uptake, real heat_mask, real patches, float level, float share) {
    return heat + share * max(level * heat_mask * mix(1.0f, uptake, 0.6f) * patches - heat, 0.0f);
}

struct Thermostat {
    float level;
    float warming;  // the share of the gap that a tick closes upward
    float cooling;  // and downward
};

// A title. A white-hot front crosses the text and leaves the thermostat on behind it, and at the exit a weaker one
// turns it off.
SHADE real brand(Cell cell, real heat, real uptake, real heat_mask, real halo, real patches, real2 progress,
                 Thermostat thermostat, PlateEdge edge) {
    real2 own = ragged(progress, 0.5f + 2.0f * (1.0f - uptake));
    real2 flares = smoothstep(0.1f, 0.5f, own.x) * real2(smoothstep(1.0f, 0.5f, own.x), smoothstep(0.0f, 0.15f, own.y));
    real near = heat_mask * (0.35f + 0.65f * heat_mask) * mix(1.0f, uptake, 0.6f) * patches;
    real wanted = (thermostat.level * smoothstep(0.0f, 0.4f, own.x) * (near + 0.3f * halo) +
                   (flares.x + 0.55f * flares.y) * (0.4f * near * near + 0.75f * halo)) *
                  smoothstep(0.75f, 0.15f, own.y);
    real next = heat + (wanted - heat) * select(wanted > heat, real(thermostat.warming), real(thermostat.cooling));
    // Both fronts pass slowly through the cool end of the ramp.
    real most = own.x * own.x * (1.0f - own.y) * (1.0f - own.y) * (3.0f - 2.0f * smoothstep(0.0f, 0.4f, own.y));
    return min(next, most * edge_fade(cell.place, edge));
}

// A beat is a flash of current through the text.
SHADE real strike(real heat, real heat_mask, real halo, float dose, float limit) {
    return heat + dose * (0.6f * heat_mask + 0.4f * halo) * max(limit - heat, 0.0f);
}

// The thermostat is never quite even: warmer patches wander under the text. It is smooth, so a coarse grid serves.
SHADE real wander(Cell cell, float scale, float2 scroll, float unevenness, uint key) {
    return 1.0f + 0.62f * unevenness * (0.25f + simplex(cell.place * (2.1f / scale) + scroll, key).value);
}

// Where the thermostat reaches: 1 on and between the letters, from their widely blurred mask. That is taken as a share
// of its own peak, since thin type has little ink to blur and needs the warmth as much.
SHADE real spread_mask(CUBIC real haze, CUBIC real wide_haze, Table densest, real uptake) {
    float densest_haze = max(entry(densest, 0, 0).x, 1e-4f);
    real reach = 1.0f - exp(-5.0f / densest_haze * haze * uptake * uptake);
    real spill = 1.0f - exp(-1.1f / densest_haze * wide_haze * pow(uptake, 7.0f));
    return 1.0f - (1.0f - 0.9f * reach * sqrt(reach)) * (1.0f - spill);
}

// Each cell takes the heat from where its air was a tick ago. Warmer air rises faster, and eddies shear it into
// tongues. `travel` is how far the mean wind goes in a tick, and `area` is the plate's.
SHADE real carry_upward(Table heat, Cell cell, float scale, float travel, float4 area, float2 scroll, uint key,
                        PlateEdge edge) {
    real2 place = cell.place * real2(5.0f / scale, 3.0f / scale) + scroll;
    real2 slope = simplex(place, key).gradient + 0.8f * simplex(place * 3.0f + scroll, key + 1u).gradient;
    real2 wind = real2(0.22f * slope.y, -0.6f - 0.9f * min(nearby(heat, cell, 0, 0).x, 1.0f) - 0.3f * slope.x);
    real2 step_back = wind * travel;
    real kept = min(edge_fade(cell.place, edge) / max(edge_fade(cell.place - step_back, edge), 1e-4f), 1.0f);
    return kept * lookup(heat, cell.uv - step_back / zw(area)).x;
}

struct Survey {
    real seen;    // the most heat that each place has had since the passage came
    real3 tally;  // of letters: all, those that have been read, and those that still show
};

SHADE Survey survey_letters(real heat, real seen, real letters, float reveal_from, float reveal_to) {
    Survey found;
    found.seen = max(seen, heat);
    found.tally =
        letters * real3(1.0f, step(0.5f * (reveal_from + reveal_to), found.seen), step(reveal_from + 0.02f, heat));
    return found;
}
