// The air that carries hot particles and smoke. Places here are measured from the word's middle, in units of its size.
#include "kernel/noise.glsl"

struct Flow {
    float2 centre;    // of the word, on the canvas
    float scale;      // its size
    float direction;  // 1 for threads that rise, or -1 for ones that pour
    float spacing;    // from one thread to the next
    float coil;
    float speed;
    float loose;     // the share of particles that keep to no thread
    float fineness;  // of the noise
    float2 eddy_scroll;
    float2 stream_scroll;
    float speedup;  // all that is in the air moves this much faster, to fit a title's exit
    uint key;
};

// In the result, y points the way that the threads go.
KERNEL real2 from_word(real2 place, Flow flow) {
    return real2(place.x - flow.centre.x, (flow.centre.y - place.y) * flow.direction) * (1.0f / flow.scale);
}

// A velocity, back in the canvas.
KERNEL real2 to_canvas(real2 velocity, Flow flow) {
    return real2(velocity.x, -flow.direction * velocity.y) * flow.scale;
}

// The gradient turned a quarter, which has no divergence.
KERNEL real2 curl(real2 gradient) { return real2(-gradient.y, gradient.x); }

// The stream function x + coil * e(y) * noise. Its level lines are the threads: straight in the word, winding above it.
KERNEL Noise stream(real2 place, Flow flow) {
    real lifted = clamp((place.y + 0.12f) * (1.0f / 0.36f), 0.0f, 1.0f);
    real winding = flow.coil * (0.12f + 0.88f * lifted * lifted * (3.0f - 2.0f * lifted));
    real winding_slope = flow.coil * (0.88f * 6.0f / 0.36f) * lifted * (1.0f - lifted);

    Noise noise = simplex(place * flow.fineness + flow.stream_scroll, flow.key + 2u);
    Noise psi;
    psi.value = place.x + winding * noise.value;
    psi.gradient = noise.gradient * (winding * flow.fineness) + real2(1.0f, winding_slope * noise.value);
    return psi;
}

// 1 in the open, and 0 just past the edge of the frame that the threads run toward.
KERNEL real headroom(real2 place, Flow flow) {
    return smoothstep(-0.04f, 0.22f, 0.5f + flow.direction * (place.y - 0.5f));
}

// Along the threads, and with a steady drift besides, so that closed loops of the stream are carried off too.
KERNEL real2 along_thread(Noise psi, real speed, float drift) {
    return curl(psi.gradient) * (speed * inversesqrt(0.6f + 0.25f * dot(psi.gradient, psi.gradient))) +
           real2(0.0f, drift);
}

// Toward the nearest level line of the stream function. It fades out above the word, where the flow alone keeps a
// thread together, and where the stream is too flat to have a direction, which would make beads. `lane`, 0 to 1, is
// the place across the thread.
KERNEL real2 toward_thread(Noise psi, real2 place, real lane, float spacing) {
    real across = (lane - 0.5f) * abs(lane - 0.5f) * 2.0f;
    real level = psi.value * (1.0f / spacing);
    real offset = (level - floor(level + 0.5f) + 0.22f * across) * spacing;
    real steepness = dot(psi.gradient, psi.gradient);
    real strength = (1.0f - 0.8f * smoothstep(0.05f, 0.25f, place.y)) * smoothstep(0.15f, 0.8f, steepness);
    return psi.gradient * (-7.0f * offset * strength / (steepness + 0.3f));
}
