// All that is drawn as fine lines and points of light: the slices of folded letters, the springs and the sparks.
#include "kernel/geometry.glsl"
#include "kernel/noise.glsl"

// The table `slices` has a row for each link, and four columns for each of its slices and then for each of its echoes.
// The first three columns hold the rows of the slice's 3 x 3 projection matrix, and their w channels hold the link's x,
// its y and the y of its floor. The last column holds the slice's colour, and how far out of focus it is.
const float columns_a_slice = 4.0f;
const float list_width = 256.0f;  // Instances::row_length

// Which slices a pass draws, and how.
struct Pen {
    float count;   // the number of items in the list of outlines
    float rows;    // the list's rows, which the pass repeats for each slice
    float first;   // the first slice to draw
    float stride;  // from one slice to the next
    float radius;  // in canvas units
    float gain;
    float mirror;  // 1 to draw the reflection in the floor
    // Lines are dimmed by this share where they pass behind the text, so that it stands out from them.
    float dimming;
    float4 text_box;
    float per_margin;
};

struct Item {
    real4 ends;
    real link;
    real column;  // the first of its slice's columns in `slices`
    real gain;
};

KERNEL Item item_at(Cell cell, Table ends, Table links, Pen pen) {
    real turn = floor((cell.index.y + 0.5f) / pen.rows);
    real2 index = real2(cell.index.x, cell.index.y - turn * pen.rows);
    Item item;
    item.ends = fetch(ends, index);
    item.link = fetch(links, index).x;
    item.column = (pen.first + turn * pen.stride) * columns_a_slice;
    item.gain = select(index.x + index.y * list_width < pen.count, real(pen.gain), real(0.0f));
    return item;
}

struct Projection {
    real4 across;
    real4 down;
    real4 divisor;
};

KERNEL Projection projection_at(Table slices, real column, real link) {
    Projection projection;
    projection.across = fetch(slices, real2(column, link));
    projection.down = fetch(slices, real2(column + 1.0f, link));
    projection.divisor = fetch(slices, real2(column + 2.0f, link));
    return projection;
}

// A point's place on the canvas, and how bright it is there.
KERNEL real3 projected(real2 point, Projection by, Pen pen) {
    real3 whole = real3(point, 1.0f);
    real scale = 1.0f / max(dot(whole, xyz(by.divisor)), 0.42f);
    real2 place = real2(by.across.w, by.down.w) + real2(dot(whole, xyz(by.across)), dot(whole, xyz(by.down))) * scale;
    real height = by.divisor.w - place.y;
    real behind = smoothstep(1.0f, -0.4f, distance_to_box(place, pen.text_box) * pen.per_margin);
    return real3(place.x, place.y + 2.0f * pen.mirror * height,
                 clamp(height * 200.0f + 1.0f, 0.0f, 1.0f) * (1.0f - pen.dimming * behind));
}

// One segment of a line of even brightness. Its round caps would overlap the next segment's as a bead, so its ends are
// trimmed.
KERNEL Streak piece_of_line(real2 from, real2 to, real radius, real3 colour) {
    real2 along = to - from;
    real caps = 0.87f * radius * inversesqrt(dot(along, along) + 1e-14f);
    real2 trim = along * (0.5f * min(caps, 1.0f));
    Streak streak;
    streak.tail = from + trim;
    streak.head = to - trim;
    streak.radius = radius;
    streak.colour = real4(colour / max(caps, 1.0f), 0.0f);
    return streak;
}

// A brightness that depends on a segment's direction, so that an outline catches the light as a wire does.
KERNEL real sheen(real4 ends) {
    real2 along = zw(ends) - xy(ends);
    real facing = 0.8f * along.x - 0.6f * along.y;
    return 0.45f + 0.9f * facing * facing / (dot(along, along) + 1e-12f);
}

SCATTER Streak slice_line(Cell cell, Table ends, Table links, Table slices, Pen pen) {
    Item item = item_at(cell, ends, links, pen);
    real4 look = fetch(slices, real2(item.column + 3.0f, item.link));
    Projection projection = projection_at(slices, item.column, item.link);
    real3 from = projected(xy(item.ends), projection, pen);
    real3 to = projected(zw(item.ends), projection, pen);
    return piece_of_line(xy(from), xy(to), pen.radius, xyz(look) * (item.gain * sheen(item.ends) * min(from.z, to.z)));
}

SCATTER Disc slice_dot(Cell cell, Table ends, Table links, Table slices, Pen pen) {
    Item item = item_at(cell, ends, links, pen);
    real4 look = fetch(slices, real2(item.column + 3.0f, item.link));
    real3 seen = projected(xy(item.ends), projection_at(slices, item.column, item.link), pen);
    Disc disc;
    disc.centre = xy(seen);
    disc.radius = pen.radius * (1.0f + look.w);
    disc.colour = real4(xyz(look) * (item.gain * sheen(item.ends) * seen.z), 0.0f);
    return disc;
}

// The prism's edges, which join each corner of a slice to the same corner of the next.
SCATTER Streak slice_edge(Cell cell, Table ends, Table links, Table slices, Pen pen) {
    Item item = item_at(cell, ends, links, pen);
    real next = item.column + columns_a_slice;
    real3 colour =
        xyz(fetch(slices, real2(item.column + 3.0f, item.link)) + fetch(slices, real2(next + 3.0f, item.link)));
    real3 from = projected(xy(item.ends), projection_at(slices, item.column, item.link), pen);
    real3 to = projected(xy(item.ends), projection_at(slices, next, item.link), pen);
    return piece_of_line(xy(from), xy(to), pen.radius, colour * (0.5f * item.gain * min(from.z, to.z)));
}

// A point of a coil, `share` of the way along it, and how far it is toward the viewer, from -1 to 1.
KERNEL real3 on_coil(real4 ends, real width, real share) {
    real2 along = zw(ends) - xy(ends);
    real2 ahead = along * inversesqrt(dot(along, along) + 1e-12f);
    real angle = 37.699f * share;
    real swell = width * smoothstep(0.0f, 0.24f, min(share, 1.0f - share));
    real toward = cos(angle);
    return real3(xy(ends) + along * share + (real2(-ahead.y, ahead.x) * sin(angle) + ahead * (0.22f * toward)) * swell,
                 toward);
}

// A spring's row of `springs` has its two ends, and then its colour and the radius of its coil.
SCATTER Streak spring_coil(Cell cell, Table springs, float pieces, float radius, float gain) {
    real4 ends = fetch(springs, real2(0.0f, cell.index.y));
    real4 look = fetch(springs, real2(1.0f, cell.index.y));
    real3 from = on_coil(ends, look.w, cell.index.x / pieces);
    real3 to = on_coil(ends, look.w, (cell.index.x + 1.0f) / pieces);
    return piece_of_line(xy(from), xy(to), radius, xyz(look) * (gain * (0.62f + 0.38f * from.z)));
}

// Where a spark is after this many seconds. Drag stops it, it sinks, and it rebounds from the floor.
KERNEL real2 spark_at(real2 start, real2 flight, real age, real4 pose) {
    real2 place = xy(pose) + (start + flight * (1.0f - exp(-7.0f * age)) + real2(0.0f, 0.7f * age * age)) * pose.z;
    return real2(place.x, place.y - 1.35f * max(place.y - pose.w, 0.0f));
}

// A link's row of `strikes` has five columns. The first is its place, its em and the y of its floor. The second is the
// age, the strength and a random number of its last strike. The third is the index of its first dot and how many dots
// it has, since sparks start from those. The last two are the colours of a new spark and of a spent one. `reach` is in
// ems.
SCATTER Streak spark(Cell cell, Table strikes, Table dots, float reach, float radius, uint key) {
    real4 pose = fetch(strikes, real2(0.0f, cell.index.y));
    real4 strike = fetch(strikes, real2(1.0f, cell.index.y));
    real4 range = fetch(strikes, real2(2.0f, cell.index.y));
    bits random = hashed(cell.number + to_bits(strike.z) * 0x9E3779B1u + key);
    real4 chance = random4(random);
    real2 more = random2(hashed(random));
    real number = range.x + floor(more.x * range.y);
    real row = floor(number / list_width);
    real4 ends = fetch(dots, real2(number - row * list_width, row));

    real2 outward = real2(ends.w - ends.y, ends.x - ends.z);
    real2 aim = xy(ends) * 2.6f + outward * 0.35f + (xy(chance) - real2(0.5f, 1.2f)) * 0.9f;
    real2 flight = aim * (reach * (0.12f + more.y * more.y * more.y) * inversesqrt(dot(aim, aim) + 0.05f));
    real spent = min(strike.x / (0.14f + 0.32f * chance.z), 1.0f);
    real heft = chance.w * chance.w;

    Streak streak;
    streak.tail = spark_at(xy(ends), flight, max(strike.x - 0.014f * chance.x * chance.x, 0.0f), pose);
    streak.head = spark_at(xy(ends), flight, strike.x, pose);
    streak.radius = radius * (0.65f + 0.7f * heft * heft * heft);
    real light =
        strike.y * (1.0f - spent) * (1.0f - spent) * (0.7f + 6.0f * heft) * min(0.15f + 14.0f * strike.x, 1.0f);
    streak.colour =
        mix(fetch(strikes, real2(3.0f, cell.index.y)), fetch(strikes, real2(4.0f, cell.index.y)), spent) * light;
    return streak;
}
