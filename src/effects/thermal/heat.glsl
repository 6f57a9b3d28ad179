// The physics of the plate. Heat is measured above ambient, and 1 is white.
#include "effects/thermal/plate_edge.glsl"
#include "effects/thermal/view.glsl"
#include "kernel/noise.glsl"

struct Metal {
    real conductivity;  // 0 to 2, as a multiple of the mean
    real uptake;        // how readily it absorbs heat from outside, about 1
};

// `scale` is the text's size. A brushed plate conducts in streaks, and a seam between sheets hardly at all.
SHADE Metal cast_metal(Cell cell, View view, float scale, float unevenness, float brushing, float seams,
                       float cell_side, uint key) {
    real2 on_metal = on_plate(view, cell.place) - view.pivot;
    real2 place = on_metal / scale;
    real2 warped = place + 0.018f * simplex(place * 3.0f, key).gradient;
    real veins = mix(3.0f * fractal_noise(warped * 8.0f, 3, key + 1u),
                     3.0f * fractal_noise(place * real2(4.0f, 36.0f), 2, key + 3u), 0.6f * min(brushing, 1.0f));
    real2 from_seams = abs(sheet_at(on_metal).from_seams);
    Metal metal;
    metal.conductivity = (1.0f + unevenness * clamp(veins, -1.0f, 1.0f)) *
                         (1.0f - 0.95f * seams * step(min(from_seams.x, from_seams.y), 1.1f * cell_side));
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

// dT = dose * Gaussian * (1 - T / limit). Under a resting pointer the heat climbs toward the limit, and a quick stroke
// barely leaves a mark.
SHADE real touch(Cell cell, real heat, real uptake, float4 stroke, float sigma, float dose, float limit,
                 PlateEdge edge) {
    real share = min(dose * uptake * swept_gaussian(cell.place, stroke, sigma) * (1.0f / limit), 1.0f);
    return heat + share * max(limit * edge_fade(cell.place, edge) - heat, 0.0f);
}

// A thermostat under the letters: it closes `share` of the gap to `level` there, and never cools. The plate round them
// is warmed mostly by what they conduct.
SHADE real fill(real heat, real3 shapes, real patches, float level, float share) {
    return heat + share * max(level * shapes.y * patches - heat, 0.0f);
}

// A ring that spreads from the middle of the text, to take the place of `patches`. `reach` is half the text's diagonal,
// and the ring's radius is `radius` times that.
SHADE real ring(Cell cell, float2 centre, float reach, float radius) {
    return smoothstep(0.45f, 0.0f, abs(length(cell.place - centre) / reach - radius));
}

struct Thermostat {
    float level;
    float warming;  // the share of the gap that a tick closes upward
    float cooling;  // the share that a tick closes downward
};

// Heats the plate for a title. In the entrance a white-hot front crosses the text and leaves the thermostat on behind
// it. In the exit a weaker front turns it off.
SHADE real brand(Cell cell, real heat, real uptake, real3 shapes, real patches, real2 progress, Thermostat thermostat,
                 PlateEdge edge) {
    real2 own = ragged(progress, 0.5f + 2.0f * (1.0f - uptake));
    real2 flares = smoothstep(0.1f, 0.5f, own.x) * real2(smoothstep(1.0f, 0.5f, own.x), smoothstep(0.0f, 0.15f, own.y));
    real wanted = (thermostat.level * smoothstep(0.0f, 0.4f, own.x) * shapes.y * patches +
                   (flares.x + 0.4f * flares.y) * (0.6f * shapes.y * shapes.y * patches + 0.3f * shapes.x)) *
                  smoothstep(1.2f, 0.0f, own.y);
    real next = heat + (wanted - heat) * select(wanted > heat, real(thermostat.warming), real(thermostat.cooling));
    // Both fronts pass slowly through the cool end of the ramp.
    real most = own.x * own.x * (1.0f - own.y) * (0.5f + 2.5f * smoothstep(0.36f, 0.0f, own.y));
    return min(next, most * edge_fade(cell.place, edge));
}

// A beat heats the whole text at once, like a pulse of electric current.
SHADE real strike(real heat, real3 shapes, float dose, float limit) {
    return heat + dose * shapes.y * max(limit - heat, 0.0f);
}

// The thermostat is never quite even: warmer patches wander under the text. It is smooth, so a coarse grid serves.
SHADE real wander(Cell cell, float scale, float2 scroll, float unevenness, uint key) {
    real2 at = cell.place * (2.1f / scale);
    return 1.0f + unevenness * (0.15f + 0.55f * simplex(at + scroll, key).value +
                                0.3f * simplex(2.7f * at - 2.0f * scroll, key + 1u).value);
}

// The three channels of Thermal::Maps::shapes, from the letters' mask blurred slightly (`halo`) and widely (`haze`).
// Each blur is divided by its own peak, since thin type has little ink to blur and needs the warmth as much.
SHADE real3 map_shapes(Cell cell, real letters, real halo, CUBIC real haze, Table densest_halo, Table densest_haze,
                       real uptake, real conductivity, float4 ink, float unevenness) {
    // A fine stroke beside thick ones counts for at least as much as their edges.
    real depth = max(halo / max(entry(densest_halo, 0, 0).x, 1e-4f), min(2.0f * letters, 0.4f));
    real near = 1.0f - exp(-4.5f / max(entry(densest_haze, 0, 0).x, 1e-4f) * haze * uptake * uptake);
    real heater = max(smoothstep(0.03f, 0.42f, depth), (0.12f + 0.25f * conductivity) * near * near * near);
    // Heat gathers toward the top of the text.
    real high = 1.0f + unevenness * (0.25f - 0.45f * clamp(uv_in(ink, cell.place).y, 0.0f, 1.0f));
    return real3(max(depth - 0.01f, 0.0f), heater * high * mix(1.0f, uptake, 0.4f), near);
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

// The sensor saturates at white heat.
SHADE real sensed(real heat) { return min(heat, 1.0f); }

struct Survey {
    real2 seen;   // the most that each place has been warmed to since the passage came, and its heat at this survey
    real3 tally;  // the letters' coverage: all of it, the part that has been read, and the part that still shows
};

// Measures how much of the passage the visitor has revealed. Heat counts only where it has risen since the last survey,
// and only if `counts` is 1. So what is left of the pulse that announces a passage is never taken for the visitor's own
// work.
SHADE Survey survey_letters(real heat, real2 seen, real letters, float reveal_from, float reveal_to, float counts) {
    Survey found;
    found.seen = real2(select(heat > seen.y, max(seen.x, counts * heat), seen.x), heat);
    found.tally =
        letters * real3(1.0f, step(0.5f * (reveal_from + reveal_to), found.seen.x), step(reveal_from + 0.02f, heat));
    return found;
}
