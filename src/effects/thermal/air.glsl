// The air in front of the plate. Places are in canvas units, and other lengths are in letter heights.
#include "effects/toolkit/fluid/flow.glsl"
#include "kernel/geometry.glsl"

struct Convection {
    float seconds;
    float height;  // of a letter, in canvas units
    float per_height;
    float updraught;  // a wind that is the same everywhere
    float kept;       // the share of the air's warmth that outlasts a step
    float2 slow;      // how far two sizes of noise have risen
    float2 quick;
    uint key;
};

// Hot metal warms the air that touches it, in narrow streams that wander along it. The air then mixes and cools.
SHADE real3 warm_air(Cell cell, real3 warmth, real heat, real letters, real4 map, Convection air) {
    real3 next = max(warmth * air.kept - (0.01f + 0.42f * air.updraught) * air.seconds, 0.0f);
    real source = min(max(heat - 0.1f, 0.0f) * 2.2f, 1.3f) * mix(smoothstep(0.45f, 0.9f, heat), 1.0f, letters);
    if (anywhere(source > 0.0f)) {
        real2 at = cell.place * air.per_height * real2(11.0f, 1.6f);
        real3 streams =
            real3(rising_noise(at, air.slow, air.key + 1u).value, rising_noise(at * 0.7f, air.slow, air.key + 2u).value,
                  rising_noise(at * 0.45f, air.slow, air.key + 3u).value);
        // The streams gather into separate plumes, with clear air between them.
        real gathered = rising_noise(at * real2(0.13f, 0.1f), air.slow, air.key + 7u).value;
        real3 touching = clamp(streams * 4.5f + (2.6f * gathered - 0.75f + air.updraught), 0.0f, 1.0f);
        next += max(source - next, 0.0f) * touching * min(9.0f * air.seconds, 1.0f);
    }
    // The warmth fades out toward the edges of the simulated air.
    return min(next, 1.5f * map.z);
}

// Warm air rises, and faint draughts make its streams waver until they roll up.
SHADE Velocity lift_air(Cell cell, real3 u, real3 v, real3 warmth, Convection air) {
    Velocity now = velocity_of(u, v);
    if (anywhere(warmth.x + warmth.y + warmth.z > 0.0f)) {
        real2 at = cell.place * air.per_height * real2(2.6f, 2.0f);
        Velocity draught = velocity_of(swirl_of(rising_noise(at, air.quick, air.key + 4u)),
                                       swirl_of(rising_noise(at, air.quick, air.key + 5u)),
                                       swirl_of(rising_noise(at, air.quick, air.key + 6u)));
        real3 push = sqrt(warmth) * (air.seconds * air.height * (1.0f + 2.6f * air.updraught));
        now.u += push * draught.u * 1.7f;
        now.v += push * (draught.v * 1.2f - 4.2f / (1.0f + 2.8f * air.updraught) * sqrt(warmth));
    }
    return now;
}

SHADE real3 with_updraught(real3 v, float speed) { return v - speed; }

// How warm the air looks. A stream is brightest at its edges, where the camera looks along its folds. As `torn` goes
// from 0 to 1, a strong updraught tears the streams into tongues with sharp outlines.
SHADE real air_seen(Cell cell, Table warmth, real4 map, real2 progress, float cells_to_height, float strength,
                    float torn) {
    real3 here = xyz(nearby(warmth, cell, 0, 0));
    real3 across = xyz(nearby(warmth, cell, 1, 0) - nearby(warmth, cell, -1, 0));
    real3 down = xyz(nearby(warmth, cell, 0, 1) - nearby(warmth, cell, 0, -1));
    real3 folds = sqrt(across * across + down * down) * cells_to_height;
    real seen =
        dot(mix(0.85f * here + folds * 0.02f, min(here * 12.0f, 0.22f + 1.1f * here), torn), real3(0.56f, 0.3f, 0.17f));
    // Among the letters it is thinned, so that they can be read.
    return strength * (1.0f - 0.6f * map.y * map.y * (1.0f - progress.y)) * seen /
           (1.0f + (1.0f - 0.55f * torn) * seen);
}

struct Spark {
    real4 motion;  // its place and its velocity
    real2 life;    // the seconds that it has left, and had at first
};

// A spark is a flake of oxide that springs from hot metal, and is then carried by the air. In each step, a spark that
// has gone out tries one random place from which to start again.
SHADE Spark fly_spark(Cell cell, real4 motion, real2 life, Table heat, Table letters, float4 plate, Table u, Table v,
                      float4 area, Convection air, float chance, uint tick_key) {
    real2 uv = uv_in(area, xy(motion));
    real2 wind = real2(lookup(u, uv).x, lookup(v, uv).x - (0.4f + air.updraught) * air.height);
    real2 velocity = mix(zw(motion), wind, 2.5f * air.seconds);

    bits random = hashed(cell.number + tick_key);
    real2 tried = random2(random) * zw(area) + xy(area);
    real4 dice = random4(hashed(random));
    real hot = max(lookup(heat, uv_in(plate, tried)).x - 0.2f, 0.0f) * 5.0f;
    real likely = chance * hot * hot * (0.1f + lookup(letters, uv_in(plate, tried)).x);
    mask springs = life.x <= 0.0f && random1(hashed(random + 1u)) < likely;
    real2 thrown = real2(2.0f * dice.x - 1.0f, -1.6f * dice.y) * (0.5f * air.height * min(hot, 3.0f));
    Spark spark;
    spark.motion = select(springs, real4(tried, thrown),
                          select(life.x > 0.0f, real4(xy(motion) + velocity * air.seconds, velocity), real4(0.0f)));
    spark.life = select(springs, real2(0.5f + 2.0f * dice.z * dice.w), real2(max(life.x - air.seconds, 0.0f), life.y));
    return spark;
}

// Draws a spark where it was `lag` seconds ago. `halo` is 1 to draw its glow, and 0 to draw the spark itself. A few
// sparks are near the lens, and out of focus.
SCATTER Streak draw_spark(Cell cell, real4 motion, real2 life, Table map, float4 area, float height, float lag,
                          float strength, float halo, uint key) {
    real4 own = random4(hashed(cell.number + key));
    mask is_near = own.x > 0.94f;
    Streak streak;
    streak.head = xy(motion) - zw(motion) * lag;
    streak.tail = streak.head - zw(motion) * (0.012f + 0.04f * own.w);
    streak.radius = height * (select(is_near, real(0.03f), 0.005f + 0.01f * own.y * own.y * own.y) + 0.035f * halo);
    real light =
        life.x / max(life.y, 0.1f) * select(is_near, real(0.3f), (0.7f + 2.6f * own.z * own.z) * (1.0f - 0.91f * halo));
    streak.colour = real4(light * strength * lookup(map, uv_in(area, streak.head)).z);
    return streak;
}
