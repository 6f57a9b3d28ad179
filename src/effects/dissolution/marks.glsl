// Draws what is in the air: dust and sparks, threads, and the veils between them. Light is two sums, its amount and its
// amount times its warmth, so layers of it simply add. See film.glsl.
#include "effects/dissolution/bonds.glsl"

struct Glowing {
    float release;
    float limit;
    float burn_time;
    float hot_alpha;
    float ageing;      // how fast its colour follows its age
    float cold_light;  // the brightness of cold matter, which is on its way home
    // The share of its light that a part of a title has before its own entrance, and after its own exit. Each is small
    // if that move is quick, since the parts would otherwise blur together and their order would not show.
    float waiting;
    float lingering;
    float presence;  // falls to 0 at the end of a title's exit
    float lag;       // seconds of flight by which the frame is behind the state
    float4 box;
    float per_margin;
};

struct Ember {
    real2 place;
    real light;
    real warmth;
    real age;
};

// Matter is gold as it leaves its letter. It reddens and dims as it cools or ages, and ends as pale ash.
KERNEL Ember ember_of(real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress, Flow flow,
                      Glowing look) {
    real age = age_of(wear, bond, look.burn_time);
    real hot = smoothstep(0.1f * look.release, 1.3f * look.release, heat);
    real spent = max(age, 0.0f) * (look.ageing * (1.0f + 0.3f * bond.z));
    real by_age = 0.42f / (1.0f + 5.0f * spent * spent) + 0.58f * smoothstep(2.7f, 0.1f, spent);
    real by_heat = 0.35f + 0.65f * smoothstep(0.08f * look.limit, 0.6f * look.limit, heat);

    Ember ember;
    ember.place = xy(motion) - zw(motion) * look.lag;
    ember.age = max(age, 0.0f);
    ember.warmth = hot * min(by_age, by_heat) * (0.45f + 0.55f * look.presence);
    real squared = ember.warmth * ember.warmth;
    // A hot node of a thread fades in with age alone, so that a thread has no blunt end where its letter has gone.
    real shown = max(smoothstep(0.0f, 0.04f + 0.3f * bond.y, age) * hot,
                     away_from(home, xy(motion), flow) * (1.0f - hot * step(0.01f, bond.y)));
    // In a title, matter that is waiting for its turn is dim, and so is matter that has had it.
    real entering = smoothstep(0.0f, 0.12f, progress.x) * mix(look.waiting, 1.0f, smoothstep(0.28f, 0.6f, progress.x));
    real leaving = (1.0f - step(0.01f, progress.y) * smoothstep(1.9f, 3.3f, age)) *
                   mix(1.0f, look.lingering, smoothstep(0.5f, 0.95f, progress.y));
    ember.light = (mix(real(look.cold_light), 0.2f, hot) + squared * (2.5f + 9.0f * squared)) *
                  mix(1.0f, look.hot_alpha, squared) * shown * entering * leaving * look.presence *
                  headroom(ember.place, flow);
    if (look.per_margin > 0.0f) ember.light *= near_box(ember.place, look.box, look.per_margin);
    return ember;
}

// A streak that holds this much light in all, however long and wide it is. It is shortened by as much as its round ends
// add, so that streaks which are laid end to end do not bead. One that is fainter than `faintest` is left out.
KERNEL Streak streak_of(real2 middle, real2 along, real radius, real light, real warmth, float faintest) {
    real span = length(along) + 1e-7f;
    real body = max(span - 0.914f * radius, 0.0f);
    real level = light / (radius * (0.785f * radius + 0.914f * body));
    Streak streak;
    streak.tail = middle - along * (0.5f * body / span);
    streak.head = middle + along * (0.5f * body / span);
    streak.radius = radius;
    streak.colour = real4(1.0f, warmth, 0.0f, 0.0f) * select(level > faintest, level, real(0.0f));
    return streak;
}

KERNEL Streak no_streak() { return streak_of(real2(0.0f), real2(0.0f), real(1.0f), real(0.0f), real(0.0f), 0.0f); }

struct Dust {
    float light;  // of a usual particle
    float shown;  // the share of the particles that is drawn
    float radius;
    float hot_growth;
    float sparks;  // the share that burns brightly
    float spark_light;
    float loose;
    float defocus;
    float shutter;  // seconds
    float twinkle;  // an angle
    float finest;   // the least radius that the frame can show
};

// Most particles are fine dust, and a few of the loose ones are sparks. Some sparks fly toward the lens, and blur.
KERNEL Streak particle(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress, Flow flow,
                       Glowing look, Dust dust) {
    Ember ember = ember_of(motion, heat, wear, home, bond, progress, flow, look);
    real4 traits = traits_of(cell, flow.key);
    real2 lot = spark_lot(cell, flow.key);
    real lustre = traits.w * traits.w * traits.w * traits.w;
    mask is_spark = lot.x < dust.sparks && traits.y <= dust.loose;
    real flicker = 1.0f + 0.55f * sin(dust.twinkle + 40.0f * traits.z + 17.0f * ember.age);
    real light = select(is_spark,
                        dust.spark_light * (0.12f + 3.0f * lustre * lustre) * smoothstep(0.0f, 0.3f, ember.warmth) /
                            (0.35f + ember.light),
                        dust.light * (0.2f + 9.0f * lustre * lustre * lustre) / (0.15f + 0.35f * ember.light));
    real nearness = select(is_spark, dust.defocus * smoothstep(0.84f, 1.0f, lot.y) * min(ember.age, 1.6f), real(0.0f));
    nearness *= nearness * lot.y;
    real radius =
        dust.radius * (1.0f + dust.hot_growth * ember.warmth) * select(is_spark, 1.0f + 0.5f * lustre, real(1.0f));
    real2 place = ember.place + (ember.place - flow.centre) * (0.22f * nearness);
    real2 trail = zw(motion) * (dust.shutter * select(is_spark, 0.4f + 2.0f * lustre,
                                                      mix(1.0f, 0.4f, min(3.0f * ember.warmth, 1.0f))));
    trail *= inversesqrt(1.0f + dot(trail, trail) * (2500.0f / (flow.scale * flow.scale)));
    real within = 1.0f;
    if (look.per_margin > 0.0f) within = near_box(place, look.box, look.per_margin);
    return streak_of(place, trail, max(radius, dust.finest) + 0.011f * flow.scale * nearness,
                     light * flicker * ember.light * within * (1.0f + 0.3f * nearness),
                     select(is_spark, 0.25f + 0.7f * ember.warmth, ember.warmth + min(1.2f * ember.warmth, 0.25f)),
                     0.0f);
}

// The particles of a row are in no order, so its first columns are a fair sample of it.
SCATTER Streak draw_particle(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress,
                             Flow flow, Glowing look, Dust dust) {
    Streak streak = no_streak();
    mask is_drawn = cell.uv.x < dust.shown && wear + length(xy(motion) - home) > 0.004f * flow.scale;
    if (anywhere(is_drawn)) streak = particle(cell, motion, heat, wear, home, bond, progress, flow, look, dust);
    streak.colour = select(is_drawn, streak.colour, real4(0.0f));
    return streak;
}

// A few threads are much brighter than the rest, which gives a ribbon its fibres.
KERNEL real thread_light(Cell cell, uint key) {
    real own = random1(hashed(to_bits(cell.index.x) + key + 0x2545F491u));
    own *= own * own;
    return 0.3f + 4.0f * own * own;
}

KERNEL real ribbon_light(Cell cell, uint key) {
    real lot = ribbon_traits(cell, key + 9u).x;
    return 0.35f + 2.5f * lot * lot * lot;
}

// A thread's node as it is drawn: its place, its light and its warmth. A thread tapers at both ends.
SHADE real4 thread_nodes(Cell cell, real4 motion, real heat, real wear, real2 home, real3 bond, real2 progress,
                         Flow flow, Glowing look) {
    Ember ember = ember_of(motion, heat, wear, home, bond, progress, flow, look);
    real taper = smoothstep(0.0f, 0.07f, cell.uv.y) * smoothstep(1.0f, 0.0f, cell.uv.y);
    return real4(ember.place, ember.light * taper * ribbon_light(cell, flow.key), ember.warmth);
}

struct Wisping {
    float life;     // seconds from a wisp's root to its end
    float angle;    // of the cycle in which each comes and goes
    float turning;  // that angle's rate, in radians a second
    float warmth;
    float width;
    float4 box;
    float per_margin;
    uint key;
};

// A node of a wisp, in the channels of thread_nodes. A wisp is a ribbon that streams from a letter at rest. `letters`
// is from burn_letters, and says whether the letter at its root is intact.
SHADE real4 wisp_nodes(Cell cell, real2 root, Table letters, float4 area, Flow flow, Wisping wisp) {
    real4 traits = ribbon_traits(cell, wisp.key);
    real along = cell.uv.y;
    real age = along * wisp.life * (0.6f + 0.4f * traits.y);
    real born = wisp.angle - wisp.turning * age + 6.2832f * traits.w;
    real across = across_ribbon(cell);
    real2 from = root + real2(cos(2.0f * born) * wisp.width * across, 0.0f);
    real2 place = carried(from, 2.0f * traits.x - 1.0f + 0.55f * across, age, flow, 10, 1);
    real2 state = xy(lookup(letters, uv_in(area, root)));
    real whole = smoothstep(0.3f, 0.9f, state.x) * (1.0f - state.y);
    real light = smoothstep(-0.4f, 0.8f, sin(born)) * (1.0f - along) * (1.0f - along) * smoothstep(0.0f, 0.1f, along) *
                 whole * headroom(place, flow) * near_box(place, wisp.box, wisp.per_margin);
    return real4(place, light * ribbon_light(cell, wisp.key), wisp.warmth * (0.95f - 0.9f * along));
}

const float faintest_silk = 0.0016f;

struct Silk {
    float light;  // of one node, before the stretch of its thread is allowed for
    float radius;
    float defocus;
    float finest;  // the least radius that the layer can show
};

// A thread's light per unit length falls as the square root of its stretch. It has faded out before its nodes are far
// enough apart to show as corners.
SCATTER Streak draw_thread(Cell cell, Table nodes, Flow flow, Silk silk) {
    real4 here = nearby(nodes, cell, 0, 0);
    real4 next = nearby(nodes, cell, 0, 1);
    real2 along = xy(next - here);
    real stretch = length(along) * (1.0f / flow.scale);
    real light = silk.light * thread_light(cell, flow.key) * min(here.z, next.z) * sqrt(stretch * 300.0f + 0.25f) *
                 smoothstep(0.034f, 0.012f, stretch);
    real blur = silk.defocus * smoothstep(0.35f, 1.0f, abs(thread_depth(cell, flow.key))) * (1.0f - here.w);
    return streak_of(xy(here + next) * 0.5f, along, max(real(silk.radius), silk.finest) + 0.006f * flow.scale * blur,
                     light, here.w, faintest_silk);
}

// A veil is the sheet of light between the threads of a ribbon, without which they look like hair. This fills one
// quadrilateral between two threads with a streak along its longer side, as wide as the shorter. Each quadrilateral
// spans two rows of nodes, since a veil is soft.
SCATTER Streak draw_veil(Cell cell, Table nodes, Flow flow, Silk silk) {
    real2 index = real2(cell.index.x, 2.0f * cell.index.y);
    real4 here = fetch(nodes, index);
    real4 beside = fetch(nodes, index + real2(1.0f, 0.0f));
    real4 next = fetch(nodes, index + real2(0.0f, 2.0f));
    real2 opposite = xy(fetch(nodes, index + real2(1.0f, 2.0f)));
    real2 along = (xy(next - here - beside) + opposite) * 0.5f;
    real2 across = (xy(beside - here - next) + opposite) * 0.5f;
    real2 side = select(dot(along, along) > dot(across, across), along, across);
    real area = abs(along.x * across.y - along.y * across.x);
    real stretch = length(side) * (1.0f / flow.scale);
    real radius = max(1.7f * area / (length(side) + 1e-7f), silk.finest + 0.06f * length(side));
    real light = silk.light * min(here.z + beside.z, 2.5f * next.z) * sqrt(stretch * 150.0f) *
                 smoothstep(0.075f, 0.025f, stretch) * smoothstep(0.035f * flow.scale, 0.018f * flow.scale, radius);
    return streak_of((xy(here + beside + next) + opposite) * 0.25f, side, radius,
                     select(across_ribbon(cell) < 0.4f, light, real(0.0f)), 0.9f * here.w, faintest_silk);
}
