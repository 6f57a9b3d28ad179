// Turns light into colour. Light is an amount, which is linear and has no upper limit, and a warmth from 0 to 1.
#include "effects/toolkit/clip.glsl"

// A piecewise linear colour ramp: the colour at a warmth of 0, and its slopes from there to 0.28, to 0.6 and to 1.
struct Ramp {
    float3 cold;
    float3 kindling;
    float3 warming;
    float3 peaking;
    float glare;
    float evenness;  // 0 to whiten by way of the next strongest channel, and 1 to whiten directly
};

KERNEL real3 hue_at(real warmth, Ramp hues) {
    return real3(hues.cold) + real3(hues.kindling) * min(warmth, 0.28f) +
           real3(hues.warming) * clamp(warmth - 0.28f, 0.0f, 0.32f) +
           real3(hues.peaking) * clamp(warmth - 0.6f, 0.0f, 0.4f);
}

// A soft clip, which has a slope of 1 at 0 and levels off at 1 when it is given 2.
KERNEL real shoulder(real level) {
    real held = min(level, 2.0f);
    return held - 0.25f * held * held;
}

// The gain that takes an amount of light to a level of the frame. It lifts faint light as the sRGB curve does.
// `inverse` is 1 / (amount + knee), which a caller may have at no further cost.
const float knee = 0.045f;
KERNEL real gain_of(real inverse) { return 0.55f + 0.33f * inverse; }

// The premultiplied colour of light of this level and hue. With glare each channel saturates in its turn, as on film,
// so that an ember whitens by way of yellow. Without glare more light only raises the opacity, as more dye does.
KERNEL real4 developed(real level, real3 hue, Ramp hues) {
    real cover = shoulder(level);
    real3 colour = hue * cover;
    if (anywhere(level > 0.25f)) {
        real excess = max(level - 0.25f, 0.0f);
        real burn = hues.glare * excess / (1.5f + 0.22f * excess);
        real3 burnt = colour + (hue + (0.3f - hue) * hues.evenness + 0.13f * burn) * (cover - colour) * burn;
        colour = select(level > 0.25f, min(burnt, real3(cover)), colour);
    }
    return real4(colour, cover);
}

// Converts the two sums of light to a level and a mean warmth. The two share one division.
KERNEL real2 metered(real2 light) {
    real amount = light.x + 1e-6f;
    real shared_inverse = 1.0f / (amount * (amount + knee));
    return real2(light.x * gain_of(amount * shared_inverse), light.y * (amount + knee) * shared_inverse);
}

SHADE real4 tone_map(SPARSE real2 marks, SPARSE real2 air, Ramp hues) {
    real2 light = metered(marks + air);
    return developed(light.x, hue_at(light.y, hues), hues);
}

// Matter with a colour of its own keeps it, and only pales as it heats. `tint` is that colour, premultiplied.
SHADE real4 tone_map_tinted(SPARSE real2 marks, SPARSE real2 air, real4 tint, Ramp hues) {
    real2 light = metered(marks + air);
    real3 own = mix(xyz(tint), real3(tint.w), 0.2f * light.y * light.y);
    return developed(light.x, own + hue_at(light.y, hues) * (1.0f - tint.w), hues);
}
