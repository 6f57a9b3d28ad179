// Light in the air: a glow in the field's eye, shafts that run from the letters toward the viewer, and bloom.
#include "effects/toolkit/light.glsl"
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

struct Eye {
    float2 centre;
    float radius;   // the patterns' unit of length
    float turn;     // the rotation of the shafts, in turns from 0 to 1
    float3 colour;  // in linear light, as are the next two colours
    float3 shaft_colour;
    float3 faint_colour;  // of faint shafts, which would be brown if they kept a warm hue
    float strength;
};

// The source of the shafts is the words: `letters` where they are `solid`, and their loose cells. `light` is the result
// of that name from dress_cells in look.glsl.
SHADE real shaft_source(real4 light, real letters, real solid, Cell cell, Eye eye) {
    real bearing = 20.0f * (turns_of(cell.place - eye.centre) + eye.turn);
    real uneven =
        (0.45f + 0.7f * cloud(2.0f * bearing, 3.0f)) * (0.4f + 0.9f * cloud(9.0f * bearing - 200.0f * eye.turn, 9.0f));
    return uneven * (letters * solid + 1.3f * light.y);
}

// A radial blur: the mean of eight samples on the way toward `centre`, `stride` of the distance apart. Two passes, of
// which one has about an eighth of the other's stride, give 64 samples.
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
SHADE real3 letter_light(real letters, real solid, real3 body) {
    // Squaring twice keeps the halo of a pale letter from being grey.
    real3 squared_colour = body * body;
    return squared_colour * squared_colour * (1.3f * letters * solid);
}

// The ground, with the eye, its shafts and the strands' `bloom` screened onto it.
SHADE real4 lit_ground(real4 ground, real shafts, real3 bloom, real4 light, Cell cell, Eye eye, Camera camera) {
    real radii = length(place_on_plane((cell.place - eye.centre) / eye.radius, camera));
    real core = (2.2f * exp(-200.0f * radii * radii) + 0.34f * exp(-4.5f * radii) * (0.15f + 1.6f * light.z)) *
                light.w * (1.0f - 0.85f * light.x * light.x);
    real lit = 1.1f * shafts * shafts * shafts * light.w * (1.0f - 0.7f * light.x);
    real3 glare = exposed(((real3(eye.colour) + 0.04f * core) * core +
                           mix(real3(eye.faint_colour), real3(eye.shaft_colour), rise(0.0f, 0.2f, lit)) * lit) *
                              eye.strength +
                          bloom);
    return ground + as_light(glare) * (1.0f - ground);
}
