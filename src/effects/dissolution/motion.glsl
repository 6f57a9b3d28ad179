// The physics of a particle. `motion` is its place and its velocity.
#include "effects/dissolution/air.glsl"
#include "kernel/geometry.glsl"

const float dt = 1.0f / 60.0f;

// What a particle keeps for life, each 0 to 1: its pace, whether it is loose, its place across a thread, and its
// lustre.
KERNEL real4 nature_of(Cell cell, uint key) { return random4(hashed(cell.number + key)); }

// A loose cloud over the whole canvas, slowly turning. With `scatter` at zero, everything is at home.
SHADE real4 scatter_cloud(Cell cell, real2 home, float2 canvas, float scatter, uint key) {
    real2 place = random2(hashed(cell.number + key)) * canvas;
    real2 eddy = curl(simplex(place * 1.6f, key).gradient);
    return real4(mix(home, place + 0.012f * eddy, scatter), eddy * (0.09f * scatter));
}

// dT/dt = rate * Gaussian - cooling * (1 + T), held between zero and the limit.
SHADE real warm(real4 motion, real heat, float4 stroke, float sigma, float rate, float cooling, float limit) {
    real gain = rate * swept_gaussian(xy(motion), stroke, sigma);
    return clamp(heat + dt * (gain - cooling * (1.0f + heat)), 0.0f, limit);
}

// The push of curl noise, for each unit of heat.
KERNEL real2 eddies(real2 place, float fineness, float2 scroll, uint key) {
    return curl(simplex(place * fineness + scroll, key).gradient);
}

// Toward the nearest level line of the stream function. It fades out above the word, where the flow alone keeps a
// thread together, and where the stream is too flat to have a direction, which would make beads.
KERNEL real2 toward_thread(Noise psi, real2 place, real across, float spacing) {
    real level = psi.value * (1.0f / spacing);
    real offset = (level - floor(level + 0.5f) + 0.22f * across) * spacing;
    real steepness = dot(psi.gradient, psi.gradient);
    real strength = (1.0f - 0.8f * smoothstep(0.05f, 0.25f, place.y)) * smoothstep(0.15f, 0.8f, steepness);
    return psi.gradient * (-7.0f * offset * strength / (steepness + 0.3f));
}

// Semi-implicit Euler, so the place a tick ago is exactly place - velocity * dt.
// `homing` is the spring, the cold drag, the hot drag and the heat of release.
// `lift` is buoyancy, turbulence, its fineness, and the share of the way to the threads' velocity that a tick goes.
// `threads` is their spacing, coil and speed, and the share of loose particles. `sway` is a size and an angle.
SHADE real4 move(Cell cell, real4 motion, real heat, real2 home, float4 site, float4 homing, float4 lift,
                 float4 threads, float2 sway, float2 eddy_scroll, float2 stream_scroll, uint key) {
    real4 nature = nature_of(cell, key);
    real2 place = xy(motion);
    real2 local = from_word(place, site);
    real freed = smoothstep(0.0f, homing.w, heat);

    real2 rest = from_word(home, site);
    real2 swayed = home + (sway.x * site.z) * real2(sin(sway.y + 5.0f * rest.y + 6.0f * nature.x) * 0.35f +
                                                        1.6f * rest.x * sin(real(sway.y)),
                                                    sin(sway.y - 4.0f * rest.x));
    real2 force = (swayed - place) * (homing.x * (1.0f - freed));
    real2 velocity = zw(motion);

    if (anywhere(heat > 0.0f)) {
        real2 eddy = eddies(local, lift.z, eddy_scroll, key + 1u);
        // Threads level off under the edge of the frame; free particles fly on.
        real room = headroom(place, site);
        real buoyancy = lift.x * site.z * (0.4f + 1.2f * nature.x) * mix(real(1.0f), room, min(4.0f * lift.w, 1.0f));
        force += (to_canvas(eddy * lift.y, site) - real2(0.0f, buoyancy)) * heat;

        Noise psi = stream(local, threads.y, lift.z, stream_scroll, key + 2u);
        real loose = step(nature.y, threads.w);
        real speed = threads.z * (0.5f + 0.5f * min(heat, 1.0f)) * (0.25f + 1.6f * nature.x);
        real2 wanted = thread_flow(psi, speed, 0.55f * threads.z);
        real across = (nature.z - 0.5f) * abs(nature.z - 0.5f) * 2.0f;
        wanted += mix(toward_thread(psi, local, across, threads.x), eddy * (0.16f * threads.z * nature.z), loose);
        wanted.y = min(wanted.y, wanted.y * room);
        velocity = mix(velocity, to_canvas(wanted, site), lift.w * freed * freed * freed);
    }

    velocity = (velocity + force * dt) / (1.0f + dt * mix(real(homing.y), real(homing.z), freed));
    velocity = select(abs(velocity.x) + abs(velocity.y) < 1e-12f, real2(0.0f), velocity);
    return real4(place + velocity * dt, velocity);
}

SHADE real count_displaced(Cell cell, real4 motion, real2 home, float least_distance, int count) {
    return select(length(xy(motion) - home) > least_distance && to_real(cell.number) < float(count), real(1.0f),
                  real(0.0f));
}

// For a change in their number: each particle takes after the one at the same rank.
SHADE real4 inherit_motion(Cell cell, Table motion, float ratio) {
    real rank = floor(to_real(cell.number) * ratio);
    real row = floor((rank + 0.5f) / extent(motion).x);
    return fetch(motion, real2(rank - row * extent(motion).x, row));
}
