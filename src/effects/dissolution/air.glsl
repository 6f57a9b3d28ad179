// The air that carries hot particles and smoke. Places here are measured from the word's middle, in units of its size.
#include "kernel/noise.glsl"

// `site` is the word's middle, its size, and 1 for threads that rise or -1 for ones that pour. In the result, y points
// the way that they go.
KERNEL real2 from_word(real2 place, float4 site) {
    return real2(place.x - site.x, (site.y - place.y) * site.w) * (1.0f / site.z);
}

// A velocity, back in the canvas.
KERNEL real2 to_canvas(real2 velocity, float4 site) { return real2(velocity.x, -site.w * velocity.y) * site.z; }

// The gradient turned a quarter, which has no divergence.
KERNEL real2 curl(real2 gradient) { return real2(-gradient.y, gradient.x); }

// The stream function x + coil * e(y) * noise. Its level lines are the threads: straight in the word, winding above it.
KERNEL Noise stream(real2 place, float coil, float fineness, float2 scroll, uint key) {
    real lifted = clamp((place.y + 0.12f) * (1.0f / 0.36f), 0.0f, 1.0f);
    real winding = coil * (0.12f + 0.88f * lifted * lifted * (3.0f - 2.0f * lifted));
    real winding_slope = coil * (0.88f * 6.0f / 0.36f) * lifted * (1.0f - lifted);

    Noise noise = simplex(place * fineness + scroll, key);
    Noise psi;
    psi.value = place.x + winding * noise.value;
    psi.gradient = noise.gradient * (winding * fineness) + real2(1.0f, winding_slope * noise.value);
    return psi;
}

// 1 in the open, and 0 just past the edge of the frame that the threads run toward.
KERNEL real headroom(real2 place, float4 site) { return smoothstep(-0.04f, 0.22f, 0.5f + site.w * (place.y - 0.5f)); }

// Along the threads, and with a steady drift besides, so that closed loops of the stream are carried off too.
KERNEL real2 thread_flow(Noise psi, real speed, float drift) {
    return curl(psi.gradient) * (speed * inversesqrt(0.6f + 0.25f * dot(psi.gradient, psi.gradient))) +
           real2(0.0f, drift);
}
