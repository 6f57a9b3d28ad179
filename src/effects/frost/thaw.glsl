// Heat in the frost, and the water that it gives. Heat is in units of what it takes to melt the frost.
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

// The heat that warms the frost from the air's temperature to its melting point.
const float chill = 0.3f;

struct Warming {
    float conduction;
    float cooling;
    float4 stroke;
    float radius;
    float2 burst_at;
    float burst_radius;
};

KERNEL real melted_by(real heat) { return clamp(heat - chill, 0.0f, 1.0f); }

// The temperature above the air's. It stays at the melting point while frost melts or water freezes.
KERNEL real temperature_of(real heat) { return heat - melted_by(heat); }

// How far the exit has thawed a cell, from 0 to 2.4. `left` is the exit's progress, and `chance` is noise that makes
// the front ragged.
KERNEL real thawed_by_exit(real left, real chance) {
    return max(2.4f * left + (1.0f - left) * (1.2f * left - 0.6f * chance), 0.0f);
}

SHADE real conducted(Cell cell, Cross heat, Warming warming) {
    real here = temperature_of(heat.here);
    real around =
        temperature_of(heat.west) + temperature_of(heat.east) + temperature_of(heat.north) + temperature_of(heat.south);
    real now = heat.here + warming.conduction * (around - 4.0f * here) - here * (warming.cooling / chill);
    if (warming.radius > 0.0f) now += 0.55f * swept_gaussian(cell.place, warming.stroke, warming.radius);
    if (warming.burst_radius > 0.0f)
        now += 0.3f * smoothstep(1.6f * warming.burst_radius, 0.0f, length(cell.place - warming.burst_at));
    return select(now > 1e-7f, min(now, 2.2f), real(0.0f));
}

SHADE real melted(real heat) { return melted_by(heat); }

// Steps one bead of water, which is the distance that it has run, its speed and its volume. A bead swells while the
// frost at its starting point, `home`, melts. It sticks until its weight overcomes a grip that varies along its path,
// so it runs in fits and starts. It loses water as it runs.
SHADE real3 run_bead(Cell cell, real3 bead, real3 home, Table heat, float4 heat_area, Table progress,
                     float4 progress_area, float seconds, uint key) {
    real left = lookup(progress, uv_in(progress_area, xy(home))).y;
    real melting =
        max(smoothstep(0.5f, 1.0f, lookup(heat, uv_in(heat_area, xy(home))).x), smoothstep(0.05f, 0.2f, left));
    real gained = melting * smoothstep(0.1f, 0.0f, bead.x) * 3.5f * (home.z - bead.z);
    real grip = 0.42f + 0.3f * simplex(real2(to_real(cell.number), bead.x * 5.0f), key).value;
    real speed = max(bead.y + (5.5f * (bead.z - grip) / (bead.z + 0.2f) - 1.8f * bead.y) * seconds, 0.0f);
    real volume = bead.z + (gained - 0.22f * speed - 0.45f * (1.0f - melting)) * seconds;
    return select(volume > 0.0f, real3(bead.x + speed * seconds, speed, volume), real3(0.0f));
}
