// The glass, the gas in it, and what is behind it.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"

struct Paint {
    float3 core;
    float4 face;
    float4 tinted_area;
    float exact;  // from 0 to 1; at 1 a tube has exactly its gas's colour, with a narrow core
    float pixel;
    float least_radius;
};

// The cell that holds an instance's entry in a table, whose rows are 256 entries long.
KERNEL real2 entry_of(real number) {
    real row = floor(number * (1.0f / 256.0f));
    return real2(number - 256.0f * row, row);
}

SHADE real4 show_fittings(SPARSE real4 fitting, real3 light, real3 halo, float lasting) {
    real2 normal = xy(fitting) * 2.0f - 1.0f;
    real shine = smoothstep(0.3f, 0.0f, abs(dot(normal, real2(-0.5f, -0.75f)) - 0.42f));
    real3 colour = encoded(min(light * (0.06f + 1.1f * shine) + halo * 0.45f, 0.7f) + (0.001f + 0.008f * shine));
    return real4(colour, 1.0f) * (fitting.w * lasting);
}

SHADE real4 show_face(Cell cell, SPARSE real coverage, real depth, real2 progress, Table tints, Paint paint,
                      float everywhere, float where_broad, float per_radius) {
    real share = max(everywhere, where_broad * smoothstep(4.0f, 9.0f, depth * per_radius));
    return own_or(real4(paint.face), tint_at(tints, paint.tinted_area, cell.place)) *
           (coverage * share * smoothstep(0.35f, 0.9f, progress.x) * smoothstep(0.6f, 0.0f, progress.y));
}

SHADE real4 show_tubes(Cell cell, SPARSE real4 tube, Table places, Table gases, Table states, real3 around, Table tints,
                       Paint paint) {
    real number = max(floor(tube.z + 0.0005f) - 1.0f, 0.0f);
    real2 node = entry_of(number);
    real4 gas = fetch(gases, node);
    real4 state = fetch(states, node);
    real level = mix(gas.w, fetch(gases, entry_of(number + 1.0f)).w, tube.z - 1.0f - number) * tube.w * tube.w;
    real blur = paint.pixel / max(fetch(places, node).z, paint.least_radius);
    real3 colour = tinted(xyz(gas), tint_at(tints, paint.tinted_area, cell.place));

    real across = length(xy(tube));
    real2 off_thread = xy(tube) - zw(state);
    real width =
        mix(0.015f, 0.09f - 0.07f * paint.exact, state.x * state.x) + 0.25f * blur * blur * (1.0f - paint.exact);
    real thread = exp(dot(off_thread, off_thread) * -1.0f / width);
    real column = sqrt(max(1.0f - across * across * 1.6f, 0.0f));
    real rim = smoothstep(0.1f + 0.8f * blur, 0.0f, abs(across - 0.92f));

    // The glass reflects the gas inside it, the other tubes and a lamp in the room.
    real glint = smoothstep(0.22f + blur, 0.0f, abs(dot(xy(tube), real2(-0.45f, -0.89f)) - 0.55f));
    real3 glass = around * (0.15f + 1.2f * rim + 5.0f * glint * smoothstep(0.8f, 0.1f, level)) +
                  (0.004f + 0.03f * rim + 0.075f * glint) * smoothstep(0.8f, 0.1f, level);
    real3 light =
        (decoded(colour) + 0.06f * rim + 0.02f * column) *
        (level * (0.55f + min(0.9f * blur, 0.6f) + 1.1f * rim + 4.5f * column * column * state.x + 6.0f * thread) /
         (1.0f + colour.y * colour.y));
    real3 seen =
        mix(exposed(light + glass * (0.3f + 0.7f * tube.w)), colour, paint.exact * smoothstep(0.2f, 0.7f, level));
    real heat = 1.0f - exp(-level * thread * (6.0f - 4.5f * paint.exact));
    seen = mix(seen, real3(paint.core), max(heat * 1.03f - 0.03f, 0.0f));

    real covered = clamp(0.5f + (1.0f - across) / blur, 0.0f, 1.0f) * step(0.5f, tube.z) * state.y;
    return real4(seen, max(largest(seen), 0.55f + 0.45f * min(max(level, 1.0f - tube.w) * 1.5f, 1.0f))) * covered;
}
