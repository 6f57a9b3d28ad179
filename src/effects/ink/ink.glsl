// Dye in water, against a light box.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"

struct Paint {
    float4 ink;
    float4 accent;
    float4 far;
    float4 tinted_area;
    float strength;
    float thinness;  // the amount of dye at which its colour is about halfway from the accent to the ink
    float is_backlit;
};

// How much of each channel a dye of this colour absorbs, scaled so that all but the palest are equally strong.
KERNEL real3 absorption_of(real4 colour) {
    real3 straight = max(xyz(colour) / max(colour.w, 1e-3f), 0.04f);
    real3 own = -real3(log(straight.x), log(straight.y), log(straight.z));
    return (own * (2.75f / max(largest(own), 1.2f)) + 0.42f) * colour.w;
}

// Backlit dye follows Beer's law, so the light that passes falls exponentially with the amount of dye. Blending that is
// exact only over white. Over a background that may be dark, the dye is drawn as a pigment that shows its own colour.
SHADE real4 show_dye(Cell cell, SPARSE real2 density, Table tints, Paint paint) {
    real amount = density.x * paint.strength;
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real4 thin = mix(real4(paint.accent), real4(paint.far), smoothstep(0.42f, 0.9f, density.y / (density.x + 1e-4f)));
    real4 colour = own_or(mix(thin, real4(paint.ink), 0.85f * amount / (amount + paint.thinness)), tint);
    real4 dye =
        real4(xyz(colour) * (1.0f - 0.25f * smoothstep(0.8f, 3.0f, amount)), colour.w) * (1.0f - exp(-3.1f * amount));
    if (paint.is_backlit > 0.0f) {
        real3 passed = exp(absorption_of(colour) * -amount);
        real least = -largest(-passed);
        dye = real4(passed - least, 1.0f - least);
    }
    return dye;
}

SHADE real4 light_box(Cell cell, float4 middle, float4 corners) {
    real2 off = cell.uv - real2(0.48f, 0.42f);
    return mix(real4(middle), real4(corners), min(1.9f * dot(off, off), 1.0f));
}
