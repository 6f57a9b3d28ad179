// Light from the field's eye, which falls through the figure and past the letters in shafts.
#include "effects/toolkit/light.glsl"
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

struct Eye {
    float2 centre;
    float radius;  // the patterns' unit of length
    float turn;    // of the shafts, 0 to 1
    float3 colour;
    float strength;
};

// `light` is dress_cells's. `letters` is the words' coverage, which casts shadows where it is `solid`.
SHADE real shine_through(real4 light, real letters, real solid, Cell cell, Eye eye) {
    real2 offset = (cell.place - eye.centre) / eye.radius;
    real bearing = 20.0f * (turns_of(offset) + eye.turn);
    real shafts = squared(cloud(2.0f * bearing, 3.0f) * (0.5f + cloud(5.0f * bearing - 120.0f * eye.turn, 9.0f)));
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

// The ground, with the eye, its shafts and the strands' `bloom` screened onto it.
SHADE real4 lit_ground(real4 ground, real shafts, real3 bloom, real4 light, Cell cell, Eye eye, Camera camera) {
    real radii = length(place_on_plane((cell.place - eye.centre) / eye.radius, camera));
    real core = (1.6f * exp(-14.0f * radii * radii) + 0.3f * exp(-3.2f * radii) * (0.3f + 2.0f * light.z)) * light.w;
    real3 colour = real3(eye.colour);
    real3 glare = exposed((colour * colour * 0.5f + colour * 0.5f) * (1.1f * shafts * eye.strength) +
                          (colour + 0.06f) * (core * eye.strength) + bloom);
    return ground + as_light(glare) * (1.0f - ground);
}
