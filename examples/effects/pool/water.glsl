// The surface: ripples, which are simulated, on a swell, which is a sum of waves.
#include "kernel/geometry.glsl"

// One step of h'' = c^2 laplacian(h). A cell holds its height, and its rise in a step.
// `courant` is the cells that a wave crosses in a step: past 0.7 the grid blows up.
SHADE real2 wave_step(Cross height, real2 water, float courant, float keep) {
    real laplacian = height.west + height.east + height.north + height.south - 4.0f * height.here;
    real rise = water.y + courant * courant * laplacian;
    return real2(water.x + rise, rise) * keep;
}

// A crest with rings round it, along a stroke. `size` is from one ring to the next.
SHADE real2 splash(Cell cell, real2 water, float2 canvas, float4 stroke, float size, float strength) {
    real rings = sqrt(squared_distance_to(cell.uv * canvas, stroke)) / size;
    return water + real2(strength * cos(6.2832f * rings) * exp(-2.0f * rings * rings), 0.0f);
}

// The ripples' slope, `lag` steps ago.
SHADE real2 ripple_slope(Cell cell, Table water, float lag, float steepness) {
    real2 across = xy(nearby(water, cell, 1, 0) - nearby(water, cell, -1, 0));
    real2 down = xy(nearby(water, cell, 0, 1) - nearby(water, cell, 0, -1));
    return real2(across.x - lag * across.y, down.x - lag * down.y) * steepness;
}

// Adds nine waves, each shorter than the last and turned from it by the golden angle. The first heads `way`.
// `angles` are the phases of the even ones and the odd.
SHADE real2 with_swell(Cell cell, real2 ripples, float2 cycles, float2 way, float2 angles, float steepness) {
    real2 slope = ripples;
    for (int wave = 0; wave < 9; ++wave) {
        float shortness = 0.7f + 0.1f * float(wave);
        real along = dot(real2(way), cell.uv * cycles + 5.0f) * (6.2832f * shortness);
        slope += real2(way) * cos(along - (wave % 2 == 0 ? angles.x : angles.y)) * (steepness / shortness);
        float2 across = way;
        across.x = -way.y;
        across.y = way.x;
        way = way * -0.7374f + across * 0.6755f;
    }
    return slope;
}
