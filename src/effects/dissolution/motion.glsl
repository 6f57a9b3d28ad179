// The physics of a particle, which is also that of a thread's node.
//   motion  its place and its velocity
//   heat    its temperature
//   wear    the seconds for which it has burnt
//   bond    the share of `burn_time` and the further seconds of wear after which it lets go, and its depth
#include "effects/dissolution/flow.glsl"
#include "effects/toolkit/clip.glsl"

const float dt = 1.0f / 60.0f;
const float burnt_through = 1.3f;  // the wear, in burn times, at which nothing is left of a letter
const float exit_wear = 1.9f;      // seconds of burning that each part of a title's exit holds

// Four random numbers from 0 to 1 that a particle keeps for life. They decide its speed, whether it is loose (strays
// from the threads), the direction in which it strays, and its brightness.
KERNEL real4 traits_of(Cell cell, uint key) { return random4(hashed(cell.number + key)); }

// Two more such numbers. Particles with a low x may be sparks, and sparks with a high y fly toward the lens.
KERNEL real2 spark_lot(Cell cell, uint key) { return random2(hashed(cell.number + key + 0x51ED270Bu)); }

// Only particles in odd columns may fly off an intact letter as sparks. The letter's wear is sampled from the even
// columns, so those sparks do not make it look burnt.
KERNEL mask is_odd(Cell cell) { return (cell.number & 1u) == 1u; }

// A particle's age, which is the seconds of wear since its letter let go of it. It is negative until then.
KERNEL real age_of(real wear, real3 bond, float burn_time) { return wear - bond.x * burn_time - bond.y; }

// 0 for a particle that is at its home, rising to 1 once it is clear of that home.
KERNEL real away_from(real2 home, real2 place, Flow flow) {
    return smoothstep(0.004f * flow.scale, 0.03f * flow.scale, length(place - home));
}

// Eases a part's `own` progress through a title's entrance. A part whose turn has not come is already drifting in, so
// that the air is full from the start. `arrived` is the progress of the whole entrance.
KERNEL real drawn_in(real own, float arrived) {
    real eased = own * (0.45f + own * (1.3f - 0.75f * own));
    return 1.0f - (1.0f - eased) * (1.0f - 0.62f * arrived);
}

// The wear that stands for a title's entrance, which is a burning in reverse. It ends below zero, which leaves the
// letters time to cool.
KERNEL real entrance_wear(real progress, float burn_time) {
    real to_go = 1.0f - progress;
    return (2.1f + 1.85f * burn_time) * to_go * (0.75f + 0.25f * to_go) - (0.25f + 0.35f * burn_time);
}

// The wear that stands for a title's exit. By its end even the slowest letter has burnt through.
KERNEL real leaving_wear(real progress, float burn_time) { return progress * max(real(exit_wear), 2.0f * burn_time); }

SHADE real2 progress_at_homes(real2 home, Table progress, float4 area, float arrived) {
    real2 own = xy(lookup(progress, uv_in(area, home)));
    return real2(drawn_in(own.x, arrived), own.y);
}

SHADE real2 held_progress() { return real2(1.0f, 0.0f); }

// The first cloud is the word, spread over the whole canvas and marbled by eddies. `scatter` blurs it.
SHADE real4 cloud(Cell cell, real2 home, real3 bond, float4 ink, float2 canvas, float scatter, uint key) {
    real2 place = uv_in(ink, home) * canvas + (random2(hashed(cell.number + key)) - 0.5f) * scatter;
    place += real2(0.1f * bond.z + 0.2f * bond.y, 0.0f);
    real2 eddy = real2(0.0f);
    for (int leg = 0; leg < 12; ++leg) {
        eddy = curl(simplex(place * 1.5f + 0.2f * bond.z, key).gradient);
        place +=
            (eddy + curl(simplex(place * 4.0f - 0.2f * bond.z, key + 1u).gradient) * 0.5f) * (0.005f + 0.008f * bond.y);
    }
    return real4(place, eddy * 0.09f);
}

struct Heating {
    float4 stroke;
    float sigma;
    float rate;
    float cooling;
    float limit;
    float release;
    float burn_time;
    float beat;
    float sparks;  // the share that is set alight in this tick
    float sway;    // how far from home a particle at rest may be
    uint key;
};

struct Warmed {
    real heat;
    real wear;
};

// dT/dt = rate * Gaussian - cooling * (1 + T), held between zero and the limit. Wear grows while a particle is hot, and
// heals as it comes home cold. A beat warms every particle a little, and a title's exit heats each one as its turn
// comes.
SHADE Warmed warm(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress, Flow flow,
                  Heating by) {
    real gain = 0.0f;
    if (by.rate > 0.0f) gain = by.rate * swept_gaussian(xy(motion), by.stroke, by.sigma);
    Warmed next;
    next.heat = max(heat + dt * (gain - by.cooling * (1.0f + heat)), 0.055f * by.beat);
    next.heat = min(max(next.heat, 0.8f * by.limit * smoothstep(0.0f, 0.05f, progress.y)), by.limit);

    // The pointer's heat slows or reverses the ageing of particles that are already in the air, which keeps them
    // bright.
    real burning = smoothstep(0.4f * by.release, 1.2f * by.release, next.heat);
    real renewed = clamp(age_of(wear, bond, by.burn_time) - 0.45f, 0.0f, 0.35f * dt * gain);
    real burnt = min(wear + (dt * flow.speedup) * burning - renewed, 3.5f + burnt_through * by.burn_time);
    real missing = smoothstep(0.0f, 0.07f * flow.scale, length(xy(motion) - home) - by.sway);
    real healed = max(min(wear, burnt_through * by.burn_time) - 4.0f * dt * by.burn_time,
                      min(wear, burnt_through * by.burn_time * missing));
    next.wear = max(select(next.heat > 0.1f * by.release, burnt, healed), leaving_wear(progress.y, by.burn_time));

    if (by.sparks > 0.0f) {
        real2 lot = random2(hashed(cell.number + by.key));
        mask is_struck = lot.x < 2.0f * by.sparks && is_odd(cell);
        next.heat = select(is_struck, min(max(next.heat, 0.3f + 0.5f * lot.y), by.limit), next.heat);
        next.wear = select(is_struck, max(next.wear, bond.x * by.burn_time + 0.05f), next.wear);
    }
    return next;
}

struct Landing {
    real4 motion;
    real heat;
    real wear;
};

struct Arriving {
    float burn_time;
    float limit;
    float loose;       // the share that strays from the air's path
    float rebounding;  // the share of the loose particles that fly up again as they land
    int legs;
    int is_fine;
};

// A title's entrance must end on time, so it is not simulated. Each particle is put where the air would have carried it
// from home in the time that it still has to go. A particle that rebounds keeps its state, which the simulation
// advances.
SHADE Landing condense(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress, Flow flow,
                       Arriving by) {
    real4 traits = traits_of(cell, flow.key);
    real worn = max(entrance_wear(progress.x, by.burn_time), 0.0f);
    real age = max(age_of(worn, bond, by.burn_time), 0.0f);
    real2 place = home;
    mask flies = age > 0.0f && progress.x > 0.0f;
    if (anywhere(flies)) {
        real2 stray = real2(traits.z - 0.5f, traits.x - 0.4f) * (1.5f * flow.speed * age * step(traits.y, by.loose));
        place = select(flies, carried(home, bond.z, age, flow, by.legs, by.is_fine) + to_canvas(stray, flow), home);
    }
    real2 before = xy(motion) - zw(motion) * dt;
    real2 velocity = select(flies && length(before - home) > 2e-3f, (place - before) * (1.0f / dt), real2(0.0f));

    mask rebounds = age == 0.0f && traits.y < by.loose && spark_lot(cell, flow.key).x < by.rebounding && is_odd(cell);
    Landing landing;
    landing.motion = select(rebounds, motion, real4(place, velocity));
    landing.heat = select(rebounds, heat, 0.8f * by.limit * smoothstep(0.0f, 0.05f, worn));
    landing.wear = select(rebounds, wear, worn);
    return landing;
}

struct Forces {
    float spring;
    float cold_drag;
    float hot_drag;
    float release;
    float burn_time;
    float buoyancy;
    float turbulence;
    float gathering;  // the share of the gap to the air's velocity that one tick closes
    float loose;      // the share of particles that stray from the air's path
    float variety;    // 1 for particles that each have a pace of their own, and 0 for the nodes of a thread
    float breath;
    float breath_angle;
    float4 stroke;
    float stir_radius;
    float2 stir;  // the velocity of the pointer
    int is_fine;
};

// Semi-implicit Euler, so the place a tick ago is exactly place - velocity * dt.
SHADE real4 move(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, Flow flow, Forces by) {
    real2 place = xy(motion);
    real2 velocity = zw(motion);
    real2 rest = from_word(home, flow);
    real2 sway = real2(1.6f * rest.x * sin(real(by.breath_angle)), sin(by.breath_angle - 4.0f * rest.x));
    real2 to_home = home + sway * (by.breath * flow.scale) - place;

    real age = age_of(wear, bond, by.burn_time);
    real away = away_from(place + to_home, place, flow);
    real unbound = max(smoothstep(0.0f, 0.03f + 0.02f * flow.speedup, age), away);
    real freed = smoothstep(0.0f, by.release, heat) * unbound;
    real2 force = to_home * (by.spring * (1.0f - freed));

    if (anywhere(unbound > 0.0f)) {
        real4 traits = traits_of(cell, flow.key);
        Air air = air_at(from_word(place, flow), bond.z, age, real(0.0f), flow, by.is_fine);
        // This force makes the path home curve. It is perpendicular to the spring's, so it does not keep a particle
        // from arriving.
        force += curl(force) * (0.55f * air.twist * away);

        // Threads level off under the edge of the frame; free particles fly on.
        real room = headroom(place - real2(0.0f, 0.03f * flow.direction), flow);
        real pace = 1.0f + by.variety * (1.2f * traits.x - 0.6f);
        real lift = by.buoyancy * flow.scale * pace * mix(real(1.0f), room, min(real(4.0f * by.gathering), 1.0f));
        force += (to_canvas(air.eddy * by.turbulence, flow) - real2(0.0f, lift)) * (heat * unbound);

        real2 stray =
            real2(traits.z - 0.5f, traits.x - 0.4f) * (flow.speed * (1.1f + 1.2f / (1.0f + 4.0f * age * age)));
        real2 wanted = air.velocity + stray * step(traits.y, by.loose);
        wanted.y = min(wanted.y, wanted.y * room);
        real2 stirred = real2(by.stir) * (swept_gaussian(place, by.stroke, by.stir_radius) * away);
        velocity = mix(velocity, to_canvas(wanted, flow) + stirred * 0.2f, by.gathering * freed * freed * freed);
        force += stirred * (7.0f * (1.0f - freed));
    }

    real lapse = dt * mix(1.0f, flow.speedup, freed);
    velocity = (velocity + force * lapse) / (1.0f + lapse * mix(real(by.cold_drag), real(by.hot_drag), freed));
    velocity = select(abs(velocity.x) + abs(velocity.y) < 1e-12f, real2(0.0f), velocity);
    return real4(place + velocity * lapse, velocity);
}

SHADE real is_displaced(Cell cell, real2 place, real2 home, float least_distance, int count) {
    return select(length(place - home) > least_distance && to_real(cell.number) < float(count), real(1.0f), real(0.0f));
}
