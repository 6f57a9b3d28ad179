// The mist that breath leaves on the glass, and the steam before it.
#include "effects/toolkit/clip.glsl"
#include "kernel/noise.glsl"

// The three channels are how readily the glass mists, from 0 to 1; a mask that is 1 near letters; and how much of the
// letters' light reaches the mist. With `window` at 1 the glass mists in patches all over, and at 0, in an overlay,
// only round the words. `haze` is the text, blurred, and `densest` is its maximum. Only the mist's fringe is cut to
// keep it within a title's area.
SHADE real3 cloud_round(Cell cell, real letters, real haze, Table densest, float window, float frequency, float4 box,
                        float per_margin, uint key) {
    real billow = 1.0f + 0.9f * fractal_noise(cell.place * frequency, 3, key);
    // Water that has run down the pane leaves the edge of the mist in fingers.
    billow += 0.22f * window * simplex(cell.place * real2(11.0f, 1.4f), key + 7u).value;
    real near = haze * (1.0f / max(entry(densest, 0, 0).x, 1e-6f));
    real within = min(4.0f * near_box(cell.place, box, per_margin), 1.0f);
    real level = max(0.55f * near, 0.66f * window) * within;
    return real3(clamp(level * billow + 0.45f * window * near - 0.015f, 0.0f, 1.0f), step(1e-3f, letters),
                 within * (0.5f * near * near + 0.6f * letters));
}

// Curls of steam, 0 to 1, which roll as `drift` moves on.
KERNEL real steam_at(real2 place, float2 drift, uint key) {
    real2 eddy = simplex(place + drift, key).gradient;
    real2 carried = place * 2.0f + real2(eddy.y, -eddy.x) * 0.16f + drift * 3.0f;
    real billow = simplex(carried, key + 1u).value + 0.45f * simplex(carried * 2.0f + drift, key + 2u).value;
    return smoothstep(-0.8f, 0.9f, billow);
}

struct Breath {
    float2 mouth;
    float sigma;
    float halo;   // the strength of the steam at the mouth
    float steam;  // the strength of the steam wherever the glass is wet
    float puff;   // of a beat, which whitens all that is wet
    float glow;   // of the letters
    float2 drift;
    uint key;
};

// On the coarse grid: the wetness near letters and zero elsewhere, the wetness of the mist, and the steam in the air.
SHADE real3 gather_condensation(Cell cell, real wetness, real3 cloud, Breath breath) {
    real wet = max(wetness - 0.025f, 0.0f);
    real2 aside = (cell.place - breath.mouth) * (1.0f / breath.sigma);
    real squared = dot(aside, aside);
    real air = 0.0f;
    if (anywhere(wet * (breath.steam + breath.glow + breath.puff) > 0.0f ||
                 (squared < 16.0f && real(breath.halo) > 0.0f))) {
        real steam = steam_at(cell.place * (0.42f / breath.sigma), breath.drift, breath.key);
        // The breath is dense at the mouth, and frays into curls further out.
        real puff = max(exp(squared * (0.7f * steam - 1.0f)) - 0.01f, 0.0f) * (0.3f + 1.2f * steam);
        real lit = breath.glow * cloud.z * smoothstep(0.2f, 0.7f, wet) * (0.5f + steam);
        air = max(breath.halo * puff, wet * (breath.puff * wet + breath.steam * steam * steam)) + lit;
    }
    return real3(wet * cloud.y, wet * cloud.x, min(air, 0.9f) * min(1.6f * cloud.x, 1.0f));
}

struct Mist {
    float per_wetness;  // the mist is complete once the wetness reaches 1 / per_wetness
    float veil;         // its greatest opacity
    float speckle;      // how much its edge breaks up into droplets, 0 to 1
    float fringe;
    float3 steam;
};

KERNEL real4 mist_of(real3 condensation, real4 misted, Mist mist) {
    real level = condensation.y * mist.per_wetness;
    real4 colour = real4(xyz(misted), 1.0f);
    if (anywhere(level < 1.0f)) {
        level = min(level, 1.0f);
        real misting = clamp(level * 2.2f - 0.55f * mist.speckle * misted.w, 0.0f, 1.0f) *
                       (1.0f - (1.0f - 0.12f * mist.speckle) * (1.0f - level) * (1.0f - level));
        // Red and blue meet the edge of the mist at different places.
        real split = mist.fringe * max(0.8f - level, 0.0f) * (0.5f - 1.5f * level) * misted.y;
        colour =
            real4(clamp(misted.x + split, 0.0f, 1.0f), misted.y, clamp(misted.z - split, 0.0f, 1.0f), 1.0f) * misting;
    }
    if (mist.veil < 1.0f) colour *= mist.veil;
    if (anywhere(condensation.z > 0.0f)) {
        // The droplets catch the steam's light more than the glass between them does.
        colour = mix(colour, real4(real3(mist.steam), 1.0f), condensation.z * (1.1f - 0.25f * mist.speckle * misted.w));
    }
    return colour;
}
