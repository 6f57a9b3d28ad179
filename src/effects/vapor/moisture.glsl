// The physics of the moisture on the glass. Bare glass saturates at a moisture of 1, and the text at `nucleation`.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

KERNEL real uptake(real letters, float nucleation) { return 1.0f + (nucleation - 1.0f) * letters; }

// On the coarse grid: how humid the air is, 0 to 1, apart from the pointer's breath. That is a long breath over
// `block`, which fades within `margin` of it, and fog below `fog_line`. Both have billowing edges.
SHADE real humid_air(Cell cell, float4 block, float margin, float strength, float fog_line, float fog, float2 scroll,
                     uint key) {
    real billow = fractal_noise(cell.place * (0.5f / margin) + scroll, 2, key);
    real breath = smoothstep(1.0f, 0.0f, distance_to_box(cell.place, block) * (1.0f / margin) * (1.0f + billow));
    real risen = smoothstep(0.0f, 0.2f, cell.place.y - fog_line + 0.12f * billow);
    return max(strength * breath * breath, fog * risen * (0.8f + 0.4f * billow));
}

// dM = dose * air * (uptake - M) where the air is humid, and M decays by `keep` where it is not. A `sigma` of
// zero is no breath.
SHADE real condense(Cell cell, real moisture, real letters, real humid, float nucleation, float4 stroke, float sigma,
                    float dose, float keep) {
    real air = humid;
    if (sigma > 0.0f) air = min(air + swept_gaussian(cell.place, stroke, sigma), 1.0f);
    real next = moisture * mix(keep, 1.0f, air) + dose * air * max(uptake(letters, nucleation) - moisture, 0.0f);
    return select(next < 1e-4f, real(0.0f), next);
}

// On the coarse grid, for a title: the most wetness that each place may have. It rises as the entrance passes, falls as
// the exit passes, and thins out within `margin` of the `block`.
SHADE real title_wetness(Cell cell, real2 progress, float4 block, float margin, float frequency, uint key) {
    real billow = fractal_noise(cell.place * frequency, 2, key);
    real2 own = ragged(progress, 0.5f + 1.2f * billow);
    real part = own.x * (1.0f - own.y);
    float reach = 0.6f * (block.z < block.w ? block.z : block.w);
    real near = smoothstep(1.0f, 0.0f,
                           (distance_to_spine(cell.place, block) - reach) * (1.0f / margin) * (1.0f + 0.5f * billow));
    return (0.14f * min(6.0f * part, 1.0f) + 0.86f * part * part) * near * near;
}

SHADE real dry_to(real moisture, real letters, real most, float nucleation) {
    return min(moisture, uptake(letters, nucleation) * most);
}

// The moisture that passes from a cell to the one below in a tick. Above `threshold`, gravity moves it down in
// proportion to its square, and the wetter of two cells draws water from the other. No cell can lose more than it has.
KERNEL real passed_down(real upper, real lower, float threshold, float gravity, float coalescence) {
    real sag = select(upper > threshold, upper * min(gravity * upper, 0.5f), real(0.0f));
    real spare = max(min(upper, lower) - threshold, 0.0f);
    return sag + coalescence * spare * clamp(4.0f * (lower - upper), -1.0f, 1.0f);
}

// What leaves one cell enters the next, so water is lost only over the bottom edge.
SHADE real settle(Cell cell, Cross moisture, float threshold, float gravity, float coalescence) {
    real from_above = passed_down(moisture.north, moisture.here, threshold, gravity, coalescence);
    return moisture.here + select(cell.index.y > 0.5f, from_above, real(0.0f)) -
           passed_down(moisture.here, moisture.south, threshold, gravity, coalescence);
}

// How near to saturation the glass is. Dividing out the text keeps the grid's cells out of the letters' edges.
SHADE real saturation(real moisture, real letters, float nucleation) {
    return min(moisture / uptake(letters, nucleation), 1.0f);
}
