// What drives the fluid, and the flows that carry ribbons and the letters' body. Lengths are letter heights unless they
// are places or velocities.
#include "effects/toolkit/fluid/flow.glsl"

struct Currents {
    float seconds;
    float height;
    float per_height;
    float2 drift;
    float weight;  // the acceleration of a unit of cloud
    float turbulence;
    float billow;
    float bold;
    float tearing;  // in letter heights a second; the speed at which the fluid begins to tear the letters away
    float beat;
    uint key;
};

struct Vortices {
    float strength;
    float way;
    float2 risen;
    float2 drifted;  // how far the noise of the finest eddies has scrolled
};

// Curl noise for the three slices. They sample the same noise a little apart, so that a ribbon across them is sheared
// and not torn.
KERNEL Velocity swirls(real2 at, real2 apart, uint key) {
    return velocity_of(swirl_of(simplex(at - apart, key)), swirl_of(simplex(at, key)),
                       swirl_of(simplex(at + apart, key)));
}

// Fades the cloud, and feeds it in patches from the letters and from a click. `drop` is the click's place and radius,
// and then -1 if its drop rises, 1 if it sinks, or 0 if there is no click.
SHADE real3 clouded(Cell cell, real3 cloud, real4 map, real2 progress, Currents currents, float2 drifted, float4 drop) {
    real3 left =
        max(cloud * (1.0f - mix(0.5f, 0.42f, currents.billow) * currents.seconds) - 0.012f * currents.seconds, 0.0f);
    real inside = smoothstep(-0.04f, 0.02f, map.x) * smoothstep(0.5f, 0.1f, progress.y);
    if (anywhere(inside > 0.0f)) {
        real2 at = cell.place * currents.per_height * real2(2.2f, 1.2f) + drifted;
        real3 noise = real3(simplex(at - 0.1f, currents.key).value, simplex(at, currents.key).value,
                            simplex(at + 0.1f, currents.key).value);
        left += clamp((noise - 0.26f + 0.2f * currents.billow * currents.billow) * 3.6f, 0.0f, 1.0f) *
                (3.0f * currents.seconds * inside / sqrt(currents.bold));
    }
    if (drop.w != 0.0f) left += 2.5f * gaussian(cell.place - xy(drop), 0.8f * drop.z);
    return left;
}

SHADE Velocity forced(Cell cell, real3 u, real3 v, real3 cloud, real map, Currents currents, float2 broad_drift,
                      float2 fine_drift, float4 drop, uint tick_key) {
    real2 at = cell.place * currents.per_height;
    Velocity broad = swirls(at * 0.65f + broad_drift, real2(0.12f, -0.08f), currents.key + 0x9E3779B9u);
    Velocity fine = swirls(at * 1.65f + fine_drift, real2(-0.2f, 0.15f), currents.key + 0x7F4A7C15u);
    float shaking = 0.085f * currents.turbulence;
    real3 push_u = (broad.u + fine.u * 0.7f) * shaking + 0.9f * currents.drift.x;
    real3 push_v = (broad.v + fine.v * 0.7f) * shaking + 0.9f * currents.drift.y + cloud * currents.weight;
    // Drag, and a little friction between the slices.
    real3 slowing_u = u * 1.25f - (u.x + u.y + u.z) * (0.35f / 3.0f);
    real3 slowing_v = v * 1.25f - (v.x + v.y + v.z) * (0.35f / 3.0f);
    Velocity now = velocity_of(u + (push_u * currents.height - slowing_u) * currents.seconds,
                               v + (push_v * currents.height - slowing_v) * currents.seconds);
    if (currents.beat > 0.0f) {
        Velocity jolt = swirls(at * 1.9f, real2(0.1f, 0.1f), tick_key);
        real strength = 0.3f * currents.beat * currents.height * smoothstep(-0.6f, 0.0f, map);
        now = velocity_of(now.u + jolt.u * strength, now.v + jolt.v * strength);
    }
    if (drop.w != 0.0f)
        now.v +=
            real3(0.45f, 1.0f, 0.65f) * (3.0f * drop.w * currents.height * gaussian(cell.place - xy(drop), drop.z));
    return now;
}

KERNEL real2 vortex(real2 offset, real per_radius) {
    real2 arm = offset * per_radius;
    real squared = dot(arm, arm);
    real within = max(1.0f - squared * (1.0f / 9.0f), 0.0f);
    return real2(-arm.y, arm.x) * (within * within / (1.0f + squared));
}

// The flow of a set of vortices. Noise alone only crumples a wisp, and it takes a lasting vortex to roll it into a
// spiral. There is a vortex in each square of a grid that drifts with the matter, and neighbours turn opposite ways.
KERNEL Velocity vortices_at(real2 place, Vortices vortices, uint key) {
    real2 at = place * 1.25f + real2(0.0f, vortices.risen.x);
    Velocity sum = velocity_of(real3(0.0f), real3(0.0f));
    for (int corner = 0; corner < 4; ++corner) {
        real2 square = floor(at - 0.5f) + real2(float(corner & 1), float(corner >> 1));
        real4 own = random4(hashed(real2(square.x, mod(square.y, vortices.risen.y)), key));
        real2 offset = at - square - 0.25f - xy(own) * 0.5f;
        real per_radius = 1.0f / (0.11f + 0.13f * own.z);
        real2 apart = (real2(own.w, own.x) - 0.5f) * 0.12f;
        real turn = (2.0f * mod(square.x + square.y, 2.0f) - 1.0f) * smoothstep(0.05f, 0.4f, own.w);
        Velocity one = velocity_of(vortex(offset - apart, per_radius) * 0.8f, vortex(offset, per_radius),
                                   vortex(offset + apart, per_radius) * 1.2f);
        sum = velocity_of(sum.u + one.u * turn, sum.v + one.v * turn);
    }
    return sum;
}

// The flow that carries loose ribbons: the sum of the fluid, the vortices, and the wind of an exit.
SHADE Velocity free_flow(Cell cell, real3 u, real3 v, real2 map, real2 progress, Currents currents, Vortices vortices,
                         float2 leaving) {
    real2 at = cell.place * currents.per_height;
    real gone = smoothstep(0.0f, 0.35f, progress.y);
    real strength = 0.62f * vortices.strength * max(smoothstep(0.0f, -0.2f, map.x) * (1.0f - map.y), gone);
    Velocity rolls = vortices_at(at, vortices, currents.key);
    real2 wind = real2(leaving) * gone;
    return velocity_of(u + (rolls.u * strength + wind.x) * currents.height,
                       v + (rolls.v * strength + wind.y) * currents.height);
}

// The flow that carries the ribbons inside a letter. They circle along its outline, which holds them in like a wall.
// The wall leaks here and there, and gives way to a quick stroke of the pointer and in the exit.
SHADE Velocity bound_flow(Cell cell, real3 u, real3 v, Cross depth, real2 progress, Currents currents,
                          float cells_to_height, float2 drifted) {
    Velocity flow = velocity_of(u, v);
    real held = smoothstep(0.25f, 0.0f, progress.y) * smoothstep(-0.15f, -0.03f, depth.here) *
                smoothstep(1.75f, 0.8f, length(real2(u.y, v.y)) * (currents.per_height / currents.tearing));
    if (anywhere(held > 0.0f)) {
        real2 at = cell.place * currents.per_height;
        real2 outward = real2(depth.west - depth.east, depth.north - depth.south) * (0.5f * cells_to_height);
        Velocity fine = swirls(at * 2.3f + drifted, real2(0.4f, 0.3f), currents.key + 0x3C6EF372u);
        float speed = currents.height * currents.bold;
        float share = (0.5f - 0.35f * currents.billow * currents.billow) * currents.bold;
        real3 own_u = u * share + (fine.u * 0.045f - 0.13f * outward.y) * speed;
        real3 own_v = v * share + (fine.v * 0.045f + 0.13f * outward.x - 0.3f * currents.drift.y) * speed;
        real leak = smoothstep(0.0f, 0.4f, simplex(at * 2.1f + drifted * 0.5f, currents.key + 0x632BE5ABu).value);
        real wall = smoothstep(0.045f, -0.02f, depth.here / currents.bold) * (1.0f - leak) *
                    (1.0f - 0.55f * smoothstep(0.3f, 0.9f, outward.y * sign(currents.drift.y)));
        real3 escape = (max(own_u * outward.x + own_v * outward.y, 0.0f) +
                        0.045f * speed * smoothstep(0.01f, -0.03f, depth.here)) *
                       wall;
        flow = velocity_of(mix(u, own_u - escape * outward.x, held), mix(v, own_v - escape * outward.y, held));
    }
    return flow;
}

// Updates the offset from each place to where its fluid came from, at which the letters' body is sampled. Until the
// exit, the offsets decay in about a second, so that a smeared letter heals. `give` scales how much slow currents move
// the body.
SHADE Velocity smeared(Cell cell, real3 origin_x, real3 origin_y, real3 u, real3 v, real2 progress, Currents currents,
                       float give, float2 drifted) {
    real gone = smoothstep(0.0f, 0.25f, progress.y);
    real quick =
        smoothstep(1.0f, 1.75f, length(real2(u.y, v.y) * currents.per_height - currents.drift) / currents.tearing);
    real moved = max(max(quick, gone), (0.3f - 0.24f * currents.billow * currents.billow) * give * currents.bold) *
                 currents.seconds;
    real kept = 1.0f - 2.2f * currents.seconds * (1.0f - gone);
    real2 steady = real2(currents.drift) * (currents.height * (1.0f - gone));
    Velocity fine =
        swirls(cell.place * (3.0f * currents.per_height) + drifted, real2(0.25f, 0.2f), currents.key + 0x632BE5ABu);
    float wavering = 0.045f * give * currents.bold * currents.height * currents.seconds;
    return velocity_of(origin_x * kept - (u - steady.x) * moved + fine.u * wavering,
                       origin_y * kept - (v - steady.y) * moved + fine.v * wavering);
}

SHADE real squared_speed(real3 u, real3 v) { return (dot(u, u) + dot(v, v)) * (1.0f / 3.0f); }
