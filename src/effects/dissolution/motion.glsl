// The physics of a particle. `motion` is its place and its velocity.
#include "effects/dissolution/air.glsl"
#include "effects/toolkit/title.glsl"

const float dt = 1.0f / 60.0f;

// What a particle keeps for life, each 0 to 1: its pace, whether it is loose, its place across a thread, and its
// lustre.
KERNEL real4 nature_of(Cell cell, uint key) { return random4(hashed(cell.number + key)); }

// How far a particle's own part of a title's entrance and exit has come.
KERNEL real2 fronts_at(real2 home, real4 nature, float4 sweep, float2 fronts) {
    return own_fronts(home, fract(13.0f * nature.y + 7.0f * nature.z), sweep, fronts);
}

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

// Heat that needs no pointer. A beat warms all a little and sets a few alight; `beat` is its strength and their share.
// A title's exit is a front of fire.
SHADE real kindle(Cell cell, real heat, real2 home, float2 beat, float4 sweep, float2 fronts, float limit, uint key,
                  uint beat_key) {
    real2 lot = random2(hashed(cell.number + beat_key));
    real struck = select(lot.x < beat.y, 0.25f + 0.45f * lot.y, real(0.055f * beat.x));
    real burning = smoothstep(0.0f, 0.5f, fronts_at(home, nature_of(cell, key), sweep, fronts).y);
    return min(max(heat, max(struck, 0.65f * limit * burning)), limit);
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

struct Landing {
    real4 motion;
    real heat;
};

// A title's entrance. Each particle is an ember that runs down a thread to its home and cools as it lands, so its
// place is where the air would carry it from home in the time that it still has to go.
SHADE Landing condense(Cell cell, real4 motion, real2 home, float4 site, float4 threads, float fineness,
                       float gathering, float2 stream_scroll, float4 sweep, float2 fronts, float limit, uint key) {
    real4 nature = nature_of(cell, key);
    real to_go = 1.0f - fronts_at(home, nature, sweep, fronts).x;
    real2 local = from_word(home, site);
    real2 start = local;
    if (anywhere(to_go > 0.0f)) {
        real stride = 0.3f * to_go * to_go;
        real drawn_in = gathering * step(threads.w, nature.y) * (1.0f - exp(-9.0f * stride)) * (1.0f / 7.0f);
        real across = (nature.z - 0.5f) * abs(nature.z - 0.5f) * 2.0f;
        for (int leg = 0; leg < 7; ++leg) {
            Noise psi = stream(local, threads.y, fineness, stream_scroll, key + 2u);
            local += thread_flow(psi, 0.09f * (0.25f + 1.6f * nature.x), 0.05f) * stride +
                     toward_thread(psi, local, across, threads.x) * drawn_in;
        }
    }
    real2 place = home + to_canvas(local - start, site);
    Landing landing;
    landing.motion = real4(place, select(to_go > 0.0f, (place - xy(motion)) * (1.0f / dt), real2(0.0f)));
    landing.heat = 0.9f * limit * to_go * sqrt(to_go);
    return landing;
}

// Semi-implicit Euler, so the place a tick ago is exactly place - velocity * dt.
// `homing` is the spring, the cold drag, the hot drag and the heat of release.
// `lift` is buoyancy, turbulence, its fineness, and the share of the way to the threads' velocity that a tick goes.
// `threads` is their spacing, coil and speed, and the share of loose particles. `sway` is a size and an angle.
// Free particles fly `haste` times as fast, to fit a title's exit.
SHADE real4 move(Cell cell, real4 motion, real heat, real2 home, float4 site, float4 homing, float4 lift,
                 float4 threads, float2 sway, float2 eddy_scroll, float2 stream_scroll, float haste, uint key) {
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

    real lapse = dt * mix(1.0f, haste, freed);
    velocity = (velocity + force * lapse) / (1.0f + lapse * mix(real(homing.y), real(homing.z), freed));
    velocity = select(abs(velocity.x) + abs(velocity.y) < 1e-12f, real2(0.0f), velocity);
    return real4(place + velocity * lapse, velocity);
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
