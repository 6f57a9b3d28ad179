// The physics of a particle. `motion` is its place and its velocity.
#include "effects/dissolution/flow.glsl"
#include "effects/toolkit/clip.glsl"

const float dt = 1.0f / 60.0f;

// What a particle keeps for life, each 0 to 1: its pace, whether it is loose, its place across a thread, and its
// lustre.
KERNEL real4 traits_of(Cell cell, uint key) { return random4(hashed(cell.number + key)); }

// How far a particle's own entrance and exit have come, and the share of it that is alight: each kindles on its way
// in, and burns out, at a time of its own.
SHADE real3 particle_progress(Cell cell, real2 home, Table progress, float4 area, uint key) {
    real4 traits = traits_of(cell, key);
    // The nearest cell will do, since the raggedness is far larger than the step to the next.
    real2 nearest = xy(fetch(progress, uv_in(area, home) * extent(progress)));
    real2 own = ragged(nearest, fract(13.0f * traits.y + 7.0f * traits.z));
    real life = fract(29.0f * traits.x + 5.0f * traits.w);
    real kindled = smoothstep(0.0f, 0.12f, own.x - 0.3f * life * life);
    return real3(own.x, own.y, kindled * smoothstep(0.0f, 0.22f, 1.0f - 0.45f * life * life - own.y));
}

SHADE real3 held_progress() { return real3(1.0f, 0.0f, 1.0f); }

// A loose cloud over the whole canvas, slowly turning.
SHADE real4 cloud(Cell cell, float2 canvas, uint key) {
    real2 place = random2(hashed(cell.number + key)) * canvas;
    real2 eddy = curl(simplex(place * 1.6f, key).gradient);
    return real4(place + 0.012f * eddy, eddy * 0.09f);
}

// dT/dt = rate * Gaussian - cooling * (1 + T), held between zero and the limit.
SHADE real warm(real4 motion, real heat, float4 stroke, float sigma, float rate, float cooling, float limit) {
    real gain = rate * swept_gaussian(xy(motion), stroke, sigma);
    return clamp(heat + dt * (gain - cooling * (1.0f + heat)), 0.0f, limit);
}

// Heat that needs no pointer. A beat warms all a little, a share of `sparks` are set alight, and a title's exit is a
// front of fire.
SHADE real kindle(Cell cell, real heat, real2 progress, float beat, float sparks, float limit, uint key) {
    real2 lot = random2(hashed(cell.number + key));
    real struck = select(lot.x < sparks, 0.25f + 0.45f * lot.y, real(0.055f * beat));
    return min(max(heat, max(struck, 0.65f * limit * smoothstep(0.0f, 0.5f, progress.y))), limit);
}

struct Landing {
    real4 motion;
    real heat;
};

// A title's entrance. Each particle is an ember that runs down a thread to its home and cools as it lands, so its
// place is where the air would carry it from home in the time that it still has to go.
SHADE Landing condense(Cell cell, real4 motion, real2 home, real progress, Flow flow, float gathering, float limit) {
    real4 traits = traits_of(cell, flow.key);
    real to_go = 1.0f - progress;
    real2 local = from_word(home, flow);
    real2 start = local;
    if (anywhere(to_go > 0.0f)) {
        real stride = 0.3f * to_go * to_go;
        real drawn_in = gathering * step(flow.loose, traits.y) * (1.0f - exp(-9.0f * stride)) * (1.0f / 7.0f);
        for (int leg = 0; leg < 7; ++leg) {
            Noise psi = stream(local, flow);
            local += along_thread(psi, 0.09f * (0.25f + 1.6f * traits.x), 0.05f) * stride +
                     toward_thread(psi, local, traits.z, flow.spacing) * drawn_in;
        }
    }
    real2 place = home + to_canvas(local - start, flow);
    Landing landing;
    landing.motion = real4(place, select(to_go > 0.0f, (place - xy(motion)) * (1.0f / dt), real2(0.0f)));
    landing.heat = 0.9f * limit * to_go * sqrt(to_go);
    return landing;
}

// Semi-implicit Euler, so the place a tick ago is exactly place - velocity * dt.
// `gathering` is the share of the way to the threads' velocity that a tick goes.
SHADE real4 move(Cell cell, real4 motion, real heat, real2 home, Flow flow, float spring, float cold_drag,
                 float hot_drag, float release, float buoyancy, float turbulence, float gathering, float breath,
                 float breath_angle) {
    real4 traits = traits_of(cell, flow.key);
    real2 place = xy(motion);
    real2 velocity = zw(motion);
    real freed = smoothstep(0.0f, release, heat);

    real2 rest = from_word(home, flow);
    real sideways =
        sin(breath_angle + 5.0f * rest.y + 6.0f * traits.x) * 0.35f + 1.6f * rest.x * sin(real(breath_angle));
    real2 swayed = home + (breath * flow.scale) * real2(sideways, sin(breath_angle - 4.0f * rest.x));
    real2 force = (swayed - place) * (spring * (1.0f - freed));

    if (anywhere(heat > 0.0f)) {
        real2 local = from_word(place, flow);
        real2 eddy = curl(simplex(local * flow.fineness + flow.eddy_scroll, flow.key + 1u).gradient);
        // Threads level off under the edge of the frame; free particles fly on.
        real room = headroom(place, flow);
        real lift =
            buoyancy * flow.scale * (0.4f + 1.2f * traits.x) * mix(real(1.0f), room, min(4.0f * gathering, 1.0f));
        force += (to_canvas(eddy * turbulence, flow) - real2(0.0f, lift)) * heat;

        Noise psi = stream(local, flow);
        real speed = flow.speed * (0.5f + 0.5f * min(heat, 1.0f)) * (0.25f + 1.6f * traits.x);
        real2 wanted = along_thread(psi, speed, 0.55f * flow.speed);
        wanted += mix(toward_thread(psi, local, traits.z, flow.spacing), eddy * (0.16f * flow.speed * traits.z),
                      step(traits.y, flow.loose));
        wanted.y = min(wanted.y, wanted.y * room);
        velocity = mix(velocity, to_canvas(wanted, flow), gathering * freed * freed * freed);
    }

    real lapse = dt * mix(1.0f, flow.speedup, freed);
    velocity = (velocity + force * lapse) / (1.0f + lapse * mix(real(cold_drag), real(hot_drag), freed));
    velocity = select(abs(velocity.x) + abs(velocity.y) < 1e-12f, real2(0.0f), velocity);
    return real4(place + velocity * lapse, velocity);
}

SHADE real is_displaced(Cell cell, real2 place, real2 home, float least_distance, int count) {
    return select(length(place - home) > least_distance && to_real(cell.number) < float(count), real(1.0f), real(0.0f));
}
