// Light from the field's eye, which falls through the figure and past the letters in shafts.
#include "effects/toolkit/light.glsl"
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

struct Eye {
    float2 centre;
    float radius;       // the patterns' unit of length
    float turn;         // of the shafts, 0 to 1
    float3 colour;      // linear
    float3 far_colour;  // of faint light, which would be brown if it kept a warm hue
    float strength;
};

// `light` is dress_cells's. `letters` is the words' coverage, which casts shadows where it is `solid`.
SHADE real shine_through(real4 light, real letters, real solid, Cell cell, Eye eye) {
    real2 offset = (cell.place - eye.centre) / eye.radius;
    real bearing = 20.0f * (turns_of(offset) + eye.turn);
    real shafts = squared((0.25f + 0.7f * cloud(bearing, 3.0f)) *
                          (0.3f + 1.1f * cloud(5.0f * bearing - 120.0f * eye.turn, 9.0f)));
    return (0.06f + shafts) * (0.5f + light.z) * light.w * (1.0f - letters * solid) * exp(-2.2f * dot(offset, offset));
}

// The mean of eight places on the way toward `centre`, `stride` of the distance apart. Two passes, of which one has an
// eighth of the other's stride, take 64.
SHADE real smear_outward(Table source, Cell cell, float2 centre, float stride) {
    real2 offset = cell.uv - centre;
    real sum = 0.0f;
    for (int tap = 0; tap < 8; ++tap) {
        sum += lookup(source, centre + offset).x;
        offset = offset * (1.0f - stride);
    }
    return sum * 0.125f;
}

// The linear light that solid letters shed.
SHADE real3 letter_light(real letters, real solid, real3 body) { return body * body * (1.2f * letters * solid); }

// The ground, with the eye, its shafts and the strands' `bloom` screened onto it.
SHADE real4 lit_ground(real4 ground, real shafts, real3 bloom, real4 light, Cell cell, Eye eye, Camera camera) {
    real radii = length(place_on_plane((cell.place - eye.centre) / eye.radius, camera));
    real core = (9.0f * exp(-70.0f * radii * radii) + 1.3f * exp(-6.5f * radii) * (0.25f + 1.6f * light.z)) * light.w;
    real lit = eye.strength * (core + shafts * (0.12f + 0.75f * shafts) / (0.7f + 1.1f * radii * radii));
    real3 colour = mix(real3(eye.far_colour), real3(eye.colour) + 0.045f * min(lit, 6.0f), rise(0.0f, 0.4f, lit));
    real3 glare = exposed(colour * lit + bloom);
    return ground + as_light(glare) * (1.0f - ground);
}
