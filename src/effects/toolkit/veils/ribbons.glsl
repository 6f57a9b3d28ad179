// Moving and drawing the nodes of ribbons.
#include "effects/toolkit/fluid/flow.glsl"
#include "kernel/geometry.glsl"

struct RibbonLook {
    float mass;       // the mass of one ribbon, in square letter heights of unit density
    float longest;    // a lattice cell has faded out when it is stretched to this many letter heights
    float spreading;  // letter heights by which streaks widen in their life
    float is_loose;   // 1 for ribbons that stream away, which grow from their letters in an entrance
    float arrives;    // 1 until the entrance has ended
    float as_drops;   // 1 to arrive as a drop for each letter, and 0 as wisps from afar
    uint key;
    float height;
};

// The velocity at a depth from 0 to 1, interpolated by a parabola through the three slices.
KERNEL real2 flow_at(real2 place, real depth, Table u, Table v, float4 area) {
    real front = (2.0f * depth - 1.0f) * (depth - 1.0f);
    real middle = 4.0f * depth * (1.0f - depth);
    real3 shares = real3(front, middle, 1.0f - front - middle);
    real2 uv = uv_in(area, place);
    return real2(dot(xyz(lookup(u, uv)), shares), dot(xyz(lookup(v, uv)), shares));
}

SHADE real birth_mass(real2 home, Table progress, float4 area) {
    return smoothstep(0.2f, 0.0f, lookup(progress, uv_in(area, home)).y);
}

// Moves each node along the flow, and restarts it at its root when its age wraps round. The last column is a copy of
// the first, so that the ring of columns is drawn with no gap.
SHADE real4 streamed(Cell cell, real4 node, real4 home, real born, Table u, Table v, float4 area, float cycle,
                     float gaps, float life, float seconds, float sway) {
    real age = fract(cycle + home.w + select(cell.index.x < gaps, cell.index.x, real(0.0f)) * (1.0f / gaps));
    mask is_new = age < node.w;
    // The root twists as it streams, or a ribbon in smooth flow would be a flat band.
    real turn = 6.2832f * (3.0f * (cycle - age) + 7.0f * home.w) + 6.0f * home.z;
    real2 place = select(is_new, xy(home) + real2(cos(turn), 0.3f * sin(2.0f * turn)) * sway, xy(node));
    real time = select(is_new, min(age * life, seconds), real(seconds));
    return real4(place + flow_at(place, home.z, u, v, area) * time, select(is_new, born, node.z), age);
}

// Restarts one ribbon as a lumpy ball. Its rows are circles of latitude, about the line of sight.
SHADE real4 released(Cell cell, real4 node, float first_row, float across, float gaps, float2 centre, float radius,
                     uint key) {
    real along = (cell.index.y - first_row) * (1.0f / (across - 1.0f));
    real angle = cell.index.x * (6.2831853f / gaps);
    real2 way = real2(cos(angle), sin(angle));
    real lumps = 1.0f + 0.25f * simplex(way * 0.7f + along, key).value;
    real4 fresh = real4(way * (radius * lumps * sin(0.3f + 2.54f * along)) + centre, 1.0f, 0.0f);
    return select(along > -0.01f && along < 1.01f, fresh, node);
}

SHADE real4 drifted(real4 node, real3 home, Table u, Table v, float4 area, float seconds, float ageing) {
    real4 moved = real4(0.0f);
    mask lives = node.z > 0.0f && node.w < 1.0f;
    if (anywhere(lives))
        moved = real4(xy(node) + flow_at(xy(node), home.z, u, v, area) * seconds, node.z, node.w + ageing);
    return select(lives, moved, real4(0.0f));
}

SHADE real2 row_progress(real2 home, real2 glyph, Table progress, float4 area, RibbonLook look) {
    return real2(lookup(progress, uv_in(area, mix(home, glyph, look.as_drops))).x,
                 lookup(progress, uv_in(area, home)).y);
}

// Where eddies would carry a place in this time. Places are in letter heights.
KERNEL real2 stirred(real2 at, real time, real2 offset, uint key) {
    real2 moved = at;
    for (int step_number = 0; step_number < 5; ++step_number) {
        real2 noise_at = moved + offset + real2(0.0f, 0.06f * float(step_number)) * time;
        moved += (swirl_of(simplex(noise_at * 0.6f, key)) * 0.042f +
                  swirl_of(simplex(noise_at * 1.3f, key + 77u)) * 0.026f) *
                 time;
    }
    return moved;
}

// A node as it is drawn: its place, its mass and its age. An entrance must end on time, so it is not simulated: the
// nodes are in their letters all along, and are drawn where eddies would have taken them.
SHADE real4 placed(real4 node, real3 home, real4 traits, real2 progress, RibbonLook look) {
    real2 place = xy(node);
    real mass = look.mass * traits.z * node.z *
                smoothstep(0.0f, 0.05f + 0.04f * (1.0f - look.is_loose), node.w + 0.01f) *
                smoothstep(1.0f, 0.3f, node.w) * smoothstep(1.0f, 0.4f, progress.y);
    if (look.arrives > 0.0f) {
        real away = 1.0f - progress.x;
        real2 offset = real2(home.z * 0.8f, home.z * -0.5f);
        real2 at = place * (1.0f / look.height);
        if (look.as_drops > 0.0f) {
            real2 centre = xy(traits) * (1.0f / look.height);
            real size = mix(0.16f, 1.0f, smoothstep(0.1f, 0.95f, progress.x));
            real2 arm = (at - centre) * size;
            real twist = away * away * (5.0f - 7.0f * length(arm)) * sign(sin(centre.x * 7.0f));
            at = centre + real2(arm.x * cos(twist) - arm.y * sin(twist), arm.x * sin(twist) + arm.y * cos(twist));
            at =
                stirred(at - real2(0.0f, 0.9f * away * away), 7.0f * away * away * progress.x, offset * 2.0f, look.key);
            mass *= size * smoothstep(0.0f, 0.1f, progress.x);
        } else {
            // Each ribbon arrives by a path of its own, or the word would only seem to be warped.
            real2 own = real2(cos(6.2832f * traits.w), sin(6.2832f * traits.w));
            real time = 5.0f * away * away;
            at = stirred(at + (real2(-0.2f, 0.05f) + own * 0.06f) * time, time, offset + own * 0.35f, look.key);
            mass *= smoothstep(0.0f, 0.35f, progress.x) / (1.0f + 0.25f * time);
        }
        place = select(away > 0.0f, at * look.height, place);
        mass *= mix(1.0f, smoothstep(0.0f, 0.3f, 1.9f * progress.x - 0.6f - node.w), look.is_loose);
    }
    return real4(place, mass, node.w);
}

// Draws a lattice cell as a streak along its longer side, as wide as its shorter one. Only streaks with a radius above
// `least` and up to `most` are drawn.
SCATTER Streak lattice_cell(Cell cell, Table nodes, Table homes, RibbonLook look, float gaps, float least, float most) {
    real4 here = nearby(nodes, cell, 0, 0);
    real4 older = nearby(nodes, cell, 1, 0);
    real2 deeper = xy(nearby(nodes, cell, 0, 1));
    real2 opposite = xy(nearby(nodes, cell, 1, 1));
    real2 along = (xy(older) - xy(here) + opposite - deeper) * 0.5f;
    real2 across = (deeper - xy(here) + opposite - xy(older)) * 0.5f;
    real2 side = select(dot(along, along) > dot(across, across), along, across);
    real side_length = length(side) + 1e-7f;
    real radius = max(1.9f * abs(along.x * across.y - along.y * across.x) / side_length +
                          look.spreading * look.height * here.w * here.w,
                      0.0075f * look.height + 0.11f * max(side_length - 0.04f * look.height, 0.0f));
    // A streak's round ends overlap its neighbours', so it is shortened, or the joints would show as beads.
    real body = max(side_length - 0.914f * radius, 0.0f);
    real2 centre = (xy(here) + xy(older) + deeper + opposite) * 0.25f;
    // In a loose ribbon a cell also fades when nearby cells are stretched, or one that happened to be short would be
    // left as a fleck.
    real stretch =
        max(side_length,
            0.2f * (length(xy(nearby(nodes, cell, -2, 0) - here)) + length(xy(nearby(nodes, cell, 3, 0) - older))) *
                look.is_loose);
    real mass = min(here.z, 2.0f * older.z) *
                smoothstep(look.longest * look.height, 0.33f * look.longest * look.height, stretch);
    real density = mass / (radius * (0.785f * radius + 0.914f * body));
    mask is_drawn = cell.index.x < gaps && older.w >= here.w && radius > least && radius <= most && density > 0.0007f;

    Streak streak;
    streak.tail = centre - side * (0.5f * body / side_length);
    streak.head = centre + side * (0.5f * body / side_length);
    streak.radius = radius;
    streak.colour = real4(1.0f, fetch(homes, cell.index).z, 0.0f, 0.0f) * select(is_drawn, density, real(0.0f));
    return streak;
}
