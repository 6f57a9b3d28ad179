// Smoke under a lamp that is above it and to the left.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/noise.glsl"

struct Paint {
    float4 ink;
    float4 accent;
    float4 tinted_area;
    float thickness;
};

// Returns the lamp's light at each cell (x), and how thick the smoke is there, from 0 to 1 (y). A side that faces the
// lamp is bright, and smoke that lies toward the lamp casts a shadow. `soft` is the blurred density, and `to_lamp` is a
// short step toward the lamp in its texture coordinates.
SHADE real2 lighting(Cell cell, Table soft, float2 to_lamp, float thickness, float relief) {
    real here = nearby(soft, cell, 0, 0).x * thickness;
    real near = lookup(soft, cell.uv + to_lamp).x * thickness;
    real slope = (near - lookup(soft, cell.uv - to_lamp).x * thickness) / (0.45f + here);
    real shadow = near;
    for (int far = 1; far < 4; ++far)
        shadow += lookup(soft, cell.uv + to_lamp * float(3 * far)).x * (thickness / float(far));
    return real2(exp(-max(relief * slope + 0.55f * shadow / (1.0f + 0.12f * shadow), -0.3f)),
                 smoothstep(0.05f, 0.9f, here));
}

SHADE real scattered(CUBIC real soft, real3 map) { return 0.018f * min(soft, 1.0f) * map.z; }

// Thin smoke shows far more than it hides, since the eye is most sensitive to faint light.
SHADE real4 show_smoke(Cell cell, SPARSE real2 density, SPARSE real glow, real2 light, Table tints, Paint paint) {
    real amount = max(density.x * paint.thickness + glow - 0.0005f, 0.0f);
    real depth = density.y / (density.x + 1e-4f);
    real returned = (1.0f - exp(-0.45f * amount)) * (0.12f + 6.2f * light.x * (1.25f - 0.5f * depth));
    real3 levels = exposed(real3(1.9f * amount, returned, 0.0f));
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real4 colour = own_or(mix(real4(paint.accent), real4(paint.ink), light.y), tint);
    return real4(xyz(colour) * min(levels.y, levels.x), colour.w * levels.x);
}

// The backdrop's haze: a faint, still smoke in the lamp's beam.
SHADE real haze(Cell cell, uint key) {
    real2 bent = cell.place + simplex(cell.place * 1.5f, key).gradient * 0.035f;
    real thick = 0.5f + 0.9f * fractal_noise(bent * real2(1.3f, 2.6f), 4, key + 1u);
    real2 off = (cell.uv - real2(0.3f, 0.15f)) * real2(2.0f, 1.7f);
    return (0.35f + thick * thick) * exp(-dot(off, off));
}

SHADE real4 backdrop(CUBIC real haze, float4 dark, float4 lit) { return mix(real4(dark), real4(lit), min(haze, 1.0f)); }
