// The air that carries hot particles and smoke. Places here are measured from the word's middle, in units of its size.
#include "kernel/noise.glsl"

struct Flow {
    float2 centre;    // of the word, on the canvas
    float scale;      // the word's size; see scale_of
    float direction;  // 1 for threads that rise, or -1 for ones that pour
    float spacing;    // from one bundle of threads to the next
    float coil;
    float speed;
    float wind;
    float fineness;  // of the noise
    // The noise is scrolled by `travel`, so that the eddies move with the plume and can roll it up. Its finer octaves
    // are also offset by `slide`, so that they move past each other. Both are in the noise's own units, and their rates
    // are per second.
    float2 travel;
    float2 travel_rate;
    float2 slide;
    float2 slide_rate;
    float speedup;  // all that is in the air moves this much faster, to fit a title's exit
    uint key;
};

// Converts a place on the canvas to the word's coordinates, in which y points the way that the threads go.
KERNEL real2 from_word(real2 place, Flow flow) {
    return real2(place.x - flow.centre.x, (flow.centre.y - place.y) * flow.direction) * (1.0f / flow.scale);
}

// Converts a velocity or an offset from the word's coordinates to the canvas's.
KERNEL real2 to_canvas(real2 velocity, Flow flow) {
    return real2(velocity.x, -flow.direction * velocity.y) * flow.scale;
}

// Rotates a vector by 90°. The gradient of a noise, rotated so, is a flow with no divergence.
KERNEL real2 curl(real2 gradient) { return real2(-gradient.y, gradient.x); }

// Falls from 1 to 0 as a place on the canvas nears and just passes the edge of the frame that the threads run toward.
KERNEL real headroom(real2 place, Flow flow) {
    return smoothstep(-0.04f, 0.14f, 0.5f + flow.direction * (place.y - 0.5f));
}

struct Air {
    real2 velocity;
    real2 eddy;  // the curl of the middle size of noise alone
    real twist;  // that noise itself, within -1 to 1
};

// The air as it was `ago` seconds before, for matter that has flown for `age` seconds. It is a steady rise, curl noise
// of two sizes or with `is_fine` three, and a sideways draw toward uneven lanes, which bundles threads into ropes. Each
// `depth`, from -1 to 1, has slightly different eddies, so neighbouring threads fan out into sheets.
KERNEL Air air_at(real2 place, real depth, real age, real ago, Flow flow, int is_fine) {
    real2 at = place * (0.72f * flow.fineness) + flow.travel - real2(flow.travel_rate) * ago;
    real2 slide = real2(flow.slide) - real2(flow.slide_rate) * ago;
    Noise broad = simplex(at + real2(0.16f, -0.08f) * depth, flow.key + 1u);
    Noise middle = simplex(at * 2.0f + slide + real2(-0.24f, 0.18f) * depth, flow.key + 2u);
    real2 gradient = broad.gradient * 0.6f + middle.gradient * 0.72f;
    if (is_fine != 0) gradient += simplex(at * 5.0f - slide + 0.35f * depth, flow.key + 3u).gradient * 0.27f;

    // Matter leaves its letter almost straight, and is then taken by the eddies.
    real taken = smoothstep(0.0f, 0.6f, age);
    real lane = sin(place.x * (6.2832f / flow.spacing) + 3.0f * broad.value + 1.2f * middle.value);
    Air air;
    air.velocity = curl(gradient) * ((2.9f * flow.coil * flow.speed) * (0.28f + 0.72f * taken)) +
                   real2(flow.wind * taken + (5.0f * flow.speed * flow.spacing) * lane * (1.0f - 0.55f * taken),
                         flow.speed * (1.45f + 0.35f * taken));
    air.eddy = curl(middle.gradient);
    air.twist = middle.value;
    return air;
}

// Where the air has carried matter that left a place on the canvas `age` seconds ago, by Euler's method. It needs no
// state, so it serves for what must be in a given place at a given time.
KERNEL real2 carried(real2 from, real depth, real age, Flow flow, int legs, int is_fine) {
    real2 start = from_word(from, flow);
    real2 place = start;
    real stride = age * (1.0f / float(legs));
    for (int leg = 0; leg < legs; ++leg) {
        real flown = stride * (float(leg) + 0.5f);
        place += air_at(place, depth, flown, age - flown, flow, is_fine).velocity * stride;
    }
    return from + to_canvas(place - start, flow);
}
