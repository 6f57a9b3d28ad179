// Turns light into colour. Light is an amount, which is linear and has no upper limit, and a warmth from 0 to 1.
#include "effects/toolkit/clip.glsl"

// The colour at a warmth of 0, and its slopes from there to 0.28, to 0.6 and to 1.
struct Ramp {
    float3 cold;
    float3 kindling;
    float3 warming;
    float3 peaking;
    float glare;
};

KERNEL real3 hue_at(real warmth, Ramp hues) {
    return real3(hues.cold) + real3(hues.kindling) * min(warmth, 0.28f) +
           real3(hues.warming) * clamp(warmth - 0.28f, 0.0f, 0.32f) +
           real3(hues.peaking) * clamp(warmth - 0.6f, 0.0f, 0.4f);
}

// It has a slope of 1 at 0, and levels off at 1 when it is given 2.
KERNEL real shoulder(real level) {
    real held = min(level, 2.0f);
    return held - 0.25f * held * held;
}

// The root stands for the sRGB curve. With glare each channel saturates in its turn, as on film, so that an ember
// whitens by way of yellow. Without it the light only covers more and more, as a dye does.
KERNEL real4 developed(real amount, real3 hue, float glare) {
    real level = amount * inversesqrt(amount + 0.006f);
    real cover = shoulder(level);
    real3 burnt = real3(shoulder(hue.x * level), shoulder(hue.y * level), shoulder(hue.z * level));
    return real4(mix(hue * cover, burnt, real(glare)), cover);
}

SHADE real4 tone_map(SPARSE real2 marks, SPARSE real2 air, Ramp hues) {
    real2 light = marks + air;
    return developed(light.x, hue_at(light.y / (light.x + 1e-6f), hues), hues.glare);
}

// Matter with a colour of its own keeps it, and only pales as it heats. `tint` is that colour, premultiplied.
SHADE real4 tone_map_tinted(SPARSE real2 marks, SPARSE real2 air, real4 tint, Ramp hues) {
    real2 light = marks + air;
    real warmth = light.y / (light.x + 1e-6f);
    real3 own = mix(xyz(tint), real3(tint.w), 0.25f * warmth * warmth);
    return developed(light.x, own + hue_at(warmth, hues) * (1.0f - tint.w), hues.glare);
}
