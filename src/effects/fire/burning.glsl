// The kernels that simulate the fuel, its heat and the embers. Positions are in canvas units, and other lengths are in
// letter heights. A real3 holds one value for each of the fluid's three slices.
#include "effects/fire/fronts.glsl"
#include "effects/toolkit/fluid/flow.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/geometry.glsl"

struct Burning {
    float seconds;
    float height;
    float per_height;
    float turbulence;
    float wind;
    float updraught;
    float decay;
    float pulse;
    float thin;  // 1 for hairline strokes, which also release fuel just outside their edges
};

struct Torch {
    float4 stroke;
    float radius;
    float2 burst_at;
    float burst_radius;
    float burst;
};

SHADE real3 heated(real3 heat, real3 fuel, float seconds) {
    return max(max(heat * (1.0f - 3.0f * seconds) - 0.001f, min(fuel * 1.6f, 1.0f)), 0.0f);
}

// Curl noise at two scales, each stretched vertically and rising at its own speed. `share` weights the second.
KERNEL real2 eddies(real2 at, float4 frequencies, float2 first, float2 second, float share, uint key) {
    return swirl_of(rising_noise(at * xy(frequencies), first, key)) +
           swirl_of(rising_noise(at * zw(frequencies), second, key + 0x3C6EF372u)) * share;
}

KERNEL Velocity eddies_of_slices(real2 at, float4 frequencies, float2 first, float2 second, float share, uint key) {
    return velocity_of(eddies(at, frequencies, first, second, share, key),
                       eddies(at, frequencies, first, second, share, key + 0x9E3779B9u),
                       eddies(at, frequencies, first, second, share, key + 0x7F4A7C15u));
}

// Adds buoyancy, turbulence and wind to the air's velocity, each in proportion to the heat. `sway` is the phase of a
// slow sideways draught.
SHADE Velocity lifted(Cell cell, real3 u, real3 v, real3 heat, Burning burning, float2 first, float2 second, float sway,
                      uint key) {
    float step_of_speed = burning.seconds * burning.height;
    Velocity now = velocity_of(u, v);
    if (anywhere(heat.x + heat.y + heat.z > 0.0f)) {
        real2 at = cell.place * burning.per_height;
        float4 frequencies = float4_of(2.7f, 1.77f, 6.5f, 3.65f);
        Velocity shake = eddies_of_slices(at, frequencies, first, second, 0.5f, key);
        real draught = 0.4f * sin(sway + 0.9f * at.y + 0.5f * at.x) + 3.0f * burning.wind;
        now.u += heat * (shake.u * (6.0f * burning.turbulence) + draught) * step_of_speed;
        now.v += heat * (shake.v * (6.0f * burning.turbulence) - 5.4f * burning.updraught) * step_of_speed;
    }
    return now;
}

// The velocity that carries the fuel: that of the air, plus a steady updraught and eddies that are too small for the
// fluid's cells. Without the updraught, the tips of flames roll up into mushrooms.
SHADE Velocity fuel_flow(Cell cell, real near, real3 u, real3 v, Burning burning, float2 first, float2 second,
                         uint key) {
    Velocity flow = velocity_of(u + 0.5f * burning.wind * burning.height, v - burning.updraught * burning.height);
    if (anywhere(near > 0.0f)) {
        float4 frequencies = float4_of(9.5f, 6.2f, 4.6f, 4.1f);
        Velocity fine = eddies_of_slices(cell.place * burning.per_height, frequencies, first, second, 0.9f, key);
        real strength =
            select(near > 0.0f, real(0.23f * burning.height * (0.4f + 0.6f * burning.turbulence)), real(0.0f));
        flow.u += fine.u * strength;
        flow.v += fine.v * strength;
    }
    return flow;
}

// The rate at which fuel is released by the letters (x) and by the pointer or a click (y). Letters release most at
// their edges, and while they are catching fire or burning away.
SHADE real2 source(Cell cell, real4 map, real2 progress, Burning burning, Torch torch) {
    real2 past = past_fronts(progress, map.w);
    real letter = smoothstep(-0.015f, 0.005f, map.x + 0.012f * burning.thin);
    real steady = 1.0f - 0.65f * smoothstep(0.015f, 0.07f, map.x) + 0.5f * smoothstep(0.35f, 0.0f, past.x);
    real waning = 1.0f - 0.7f * smoothstep(-0.7f, -0.35f, past.y);
    real letters = letter * smoothstep(0.0f, 0.07f, past.x) * smoothstep(0.06f, -0.06f, past.y) *
                   (steady * waning + 0.7f * smoothstep(-0.14f, 0.0f, past.y));
    real hand = 0.0f;
    if (torch.radius > 0.0f) hand = 1.6f * swept_gaussian(cell.place, torch.stroke, torch.radius);
    if (torch.burst > 0.0f) hand += 2.5f * gaussian(cell.place - torch.burst_at, torch.burst_radius);
    return real2(letters * (1.0f + burning.pulse), smoothstep(0.15f, 1.0f, hand) * 1.5f * map.z);
}

KERNEL real patch_of(real2 at, float2 first, float2 second, uint key) {
    return smoothstep(0.0f, 0.55f,
                      rising_noise(at * real2(3.3f, 2.07f), first, key).value +
                          0.6f * rising_noise(at * real2(11.3f, 5.6f), second, key + 0x3C6EF372u).value);
}

// Burns the fuel for one step, and adds fresh fuel in noisy patches. The flame's front moves inward at a steady speed,
// which gives the flame pointed tips.
SHADE real3 burnt(Cell cell, Table fuel, real2 source, Burning burning, float cells_to_height, float2 first,
                  float2 second, uint key) {
    real3 here = xyz(nearby(fuel, cell, 0, 0));
    real3 left = real3(0.0f);
    if (anywhere(here.x + here.y + here.z > 0.0f)) {
        real3 across = max(here - min(xyz(nearby(fuel, cell, -1, 0)), xyz(nearby(fuel, cell, 1, 0))), 0.0f);
        real3 down = max(here - min(xyz(nearby(fuel, cell, 0, -1)), xyz(nearby(fuel, cell, 0, 1))), 0.0f);
        float rate = burning.seconds * burning.decay;
        real3 eaten = sqrt(across * across + down * down) * (0.075f * cells_to_height * burning.seconds);
        // Fuel moves several cells in a step, so it is smoothed, or ripples would cross the flames.
        real3 even = mix(here, xyz(nearby(fuel, cell, 0, -1) + nearby(fuel, cell, 0, 1)) * 0.5f,
                         smoothstep(0.15f, 0.6f, largest(here)) * 0.4f);
        left = max((min(even, 2.0f * here) - eaten) * max(1.0f - 1.85f * rate, 0.0f) - 0.2f * rate, 0.0f);
    }
    if (anywhere(source.x + source.y > 0.0f)) {
        real2 at = cell.place * burning.per_height;
        real3 patches = real3(patch_of(at, first, second, key), patch_of(at, first, second, key + 0x9E3779B9u),
                              patch_of(at, first, second, key + 0x7F4A7C15u));
        real3 fed = patches * source.x + (0.15f + patches) * source.y;
        left += min(fed * (24.0f * burning.seconds), 1.0f) * max(1.1f - left, 0.0f);
    }
    return left;
}

struct Ember {
    real4 motion;
    real2 life;
};

// Moves one ember, whose velocity lags behind that of the air. A dead ember picks a random place in each step, and may
// be relit there, with a chance that grows with the fuel being released.
SHADE Ember fly_ember(Cell cell, real4 motion, real2 life, Table source, Table u, Table v, float4 area, Burning burning,
                      float chance, float2 drift, uint tick_key, uint key) {
    real2 place = xy(motion);
    real2 uv = uv_in(area, place);
    real2 own = random2(hashed(cell.number + key));
    real2 wander = swirl_of(simplex(place * (1.8f * burning.per_height) + own * 9.0f + drift, key));
    real2 air = real2(lookup(u, uv).y, 0.8f * lookup(v, uv).y) +
                (wander * 0.5f + real2(0.6f * burning.wind, -0.45f)) * burning.height;
    real2 velocity = mix(zw(motion), air, 5.0f * burning.seconds);

    bits random = hashed(cell.number + tick_key);
    real2 tried = random2(random);
    real4 dice = random4(hashed(random));
    real2 burns = xy(lookup(source, tried));
    mask catches = life.x <= 0.0f && random1(hashed(random + 1u)) < chance * (burns.x * burns.x + 8.0f * burns.y);
    real2 thrown = real2(1.2f * dice.x - 0.6f, -dice.y) * burning.height;
    Ember ember;
    ember.motion = select(catches, real4(tried * zw(area) + xy(area), thrown),
                          select(life.x > 0.0f, real4(place + velocity * burning.seconds, velocity), real4(0.0f)));
    ember.life =
        select(catches, real2(0.6f + 2.4f * dice.z * dice.w), real2(max(life.x - burning.seconds, 0.0f), life.y));
    return ember;
}
