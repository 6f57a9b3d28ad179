// Letters as they scorch, glow and burn away.
#include "effects/fire/flames.glsl"

// Estimates the distance to the contour on which the noise is zero, in the noise's own units.
KERNEL real distance_to_zero(Noise noise) { return abs(noise.value) / (length(noise.gradient) + 0.3f); }

KERNEL real2 shifted_by_side(real2 at, Noise noise) {
    return at + select(noise.value > 0.0f, real2(7.3f, 3.1f), real2(0.0f));
}

// Bakes the surface of the coal. Cracks are the zero contours of three noises. In charred wood each crack ends where it
// meets an earlier one, so each noise is sampled with a different offset on the two sides of the earlier cracks.
// Returns the light of the cracks (x), the shading of the relief between them (y), a noise (z), and the nearness to the
// letter's edge (w). `bold` is under 1 for thin strokes.
SHADE real4 cracked_coal(Cell cell, real depth, float per_height, float pixel, float bold, uint key) {
    real4 surface = real4(0.0f, 0.5f, 0.5f, 1.0f);
    if (anywhere(depth > -2.0f * pixel)) {
        real2 at = cell.place * per_height;
        Noise fine = simplex(at * 42.0f, key + 5u);
        Noise coarse = simplex(at * 15.0f, key + 9u);
        real2 jagged = at + fine.gradient * 0.0016f + coarse.gradient * 0.003f;
        Noise first = simplex(jagged * real2(2.4f, 6.0f), key);
        Noise second = simplex(shifted_by_side(jagged, first) * real2(7.5f, 3.0f), key + 0x9E3779B9u);
        Noise third = simplex(shifted_by_side(shifted_by_side(jagged, first) * 1.3f, second) * real2(8.0f, 13.0f),
                              key + 0x7F4A7C15u);
        // A crack is never thinner than a pixel, and is fainter to match.
        float blur = 0.5f * pixel * per_height;
        real wide = min(distance_to_zero(first) * (1.0f / 5.5f), distance_to_zero(second) * (1.0f / 7.0f));
        real thin = distance_to_zero(third) * (1.0f / 13.0f);
        real light = 0.8f * 0.0065f / (0.005f + blur) * exp(-wide / (0.005f + blur)) +
                     0.4f * 0.0045f / (0.003f + blur) * exp(-thin / (0.003f + blur)) + 0.1f + 0.2f * fine.value;
        real facing = first.gradient.y * sign(first.value) * smoothstep(0.03f, 0.0f, wide) + 0.5f * fine.gradient.y;
        real edge = exp(-max(depth * per_height + 0.002f * fine.value, 0.0f) / (0.019f * bold));
        surface = real4(light, 0.5f + 0.14f * facing,
                        0.5f + 0.1f * fine.value + 0.3f * coarse.value + 0.7f * second.value, edge);
    }
    return select(depth > -2.0f * pixel, surface, real4(0.0f, 0.5f, 0.5f, 1.0f));
}

KERNEL real light_of(real heat) {
    real squared = min(heat * heat, 1.8f);
    return squared * (7.0f * squared + 0.3f);
}

SHADE real4 burning_letters(Cell cell, SPARSE real coverage, real4 surface, real2 emission, real2 air, real4 map,
                            real2 progress, Table tints, Paint paint) {
    real4 tint = tint_at(tints, paint.tinted_area, cell.place);
    real4 ink = own_or(real4(paint.ink), tint);
    real2 past = past_fronts(progress, map.w + 0.1f * (surface.z - 0.5f) + 0.12f * (surface.w + surface.x - 0.5f));
    real caught = smoothstep(0.0f, 0.2f, past.x);
    real dying = smoothstep(-0.75f, -0.3f, past.y + 0.2f * (0.5f - air.y));
    real fronts = 0.95f * bell(past.x * 36.0f - 0.7f) + 1.05f * bell(min(past.y, 0.0f) * 17.0f);

    // Coal is dark, and its light comes through the cracks and round the edge.
    real blown = air.y + 0.5f * paint.pulse;
    real live = 0.05f + 0.42f * paint.hotter + 0.26f * blown +
                0.72f * surface.x * (0.45f + 0.65f * blown) / (1.0f + 0.25f * emission.y) +
                0.68f * surface.w * (0.5f + 0.6f * surface.z + 0.5f * blown);
    real spent = 0.62f * surface.x * (0.1f + 0.9f * blown) + 0.14f * blown * blown + 0.8f * surface.w;
    real coal_light = light_of(caught * mix(live, spent, dying) + fronts) +
                      emission.y * (1.0f - 0.9f * dying) * (0.8f + 0.35f * surface.x) / (1.0f + 0.07f * emission.y);

    // A letter that must keep its colour has only a burning edge, until it chars.
    real scorched = smoothstep(-0.16f, 0.0f, past.x);
    real edge = surface.w * surface.w * surface.w * paint.rim * caught * (0.45f + 0.5f * blown);
    real as_coal = max(paint.coal * (1.0f - tint.w), dying);
    real charred = max(mix(bell(past.x * 9.0f), scorched, as_coal), 0.0f);
    real3 char_colour = real3(0.085f, 0.06f, 0.05f) * (2.0f * surface.y);
    real3 browned = xyz(ink) * mix(real3(1.0f), real3(0.62f, 0.36f, 0.16f), min(2.0f * charred, 1.0f));
    real4 face = real4(mix(browned, char_colour * ink.w, smoothstep(0.4f, 1.0f, charred)), ink.w);
    real light = mix(light_of(fronts + max(edge - 0.12f, 0.0f)), coal_light, as_coal);

    // Burning coal is eroded a little at the letter's edge.
    real whole = smoothstep(1.0f, 0.65f, as_coal * caught * paint.rim * surface.w * (1.7f - 1.3f * surface.z));
    real4 lit = as_light(flame_colour(light, hue_at(tint, paint)));
    return (lit + face * (1.0f - lit.w)) *
           (coverage * whole * smoothstep(0.0f, 0.2f, progress.x) * smoothstep(0.0f, -0.012f, past.y));
}
