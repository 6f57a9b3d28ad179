// How the glyphs of strands.glsl are sized, focused, lit and drawn.
#include "effects/toolkit/light.glsl"
#include "effects/vortex/atlas.glsl"
#include "effects/vortex/strands.glsl"

struct Poses {
    real4 baseline;  // the glyph's centre, and an em along its baseline, in pixels
    real4 upright;   // an em down it, and the indices of the glyph and its size; a size below zero draws none
    real4 colour;    // premultiplied
    real4 thread;    // the far end of a line of light from the centre, its radius, and its share of the colour
};

struct Lighting {
    float4 ink;
    float4 words;  // the words' bounds
    float held;    // 1 while the words are to be read, and 0 as they form and dissolve
    float brightness;
    float cover;     // the share of what is behind a glyph that it hides; the rest of its light is added
    float rim;       // the distance from the centre at which the palette ends
    float pixels;    // to a canvas unit
    float atlas_em;  // in pixels
    float glyph_count;
};

// `light` is the result of that name from dress_cells in look.glsl, so a glyph is as bright as the figure behind it.
SHADE Poses pose_strands(Table strands, Table light, Table tints, Cell cell, Swarm swarm, Camera camera, float2 canvas,
                         Lighting lighting) {
    real4 link = nearby(strands, cell, 0, 0);
    real2 next = xy(nearby(strands, cell, 1, 0));
    real row = cell.index.y;
    real age = link.z;
    real lot = abs(link.w);
    real4 chance = random4(hashed(real2(floor(lot * 65536.0f), row), 3u));
    real4 own = random4(hashed(real2(floor(lot * 65536.0f), cell.index.x), 5u));
    mask is_strand = row < swarm.first_spark;
    mask is_mote = row >= swarm.first_mote;
    mask is_spark = !is_strand && !is_mote;

    real2 heading = on_plane(xy(nearby(strands, cell, -1, 0)) - next, camera) + real2(1e-7f, 0.0f);
    heading = select(is_mote, real2(1.0f, 0.6f * (chance.x - 0.5f)), heading);
    real scale = chain_scale(lot, row, swarm) * select(is_mote, real(1.0f), funnel_scale(xy(link), swarm, camera));
    real em = scale * swarm.em * lighting.pixels;
    heading = heading * (em / (length(heading) + 1e-12f));
    real blur = step(1.4f, scale) + step(2.3f, scale) + step(3.6f, scale);
    blur = select(is_strand, blur, select(is_spark, real(0.0f), blur - 1.0f));
    real ratio = em / lighting.atlas_em;
    real sharp = step(0.46f, ratio) + step(0.64f, ratio) + step(0.82f, ratio) + step(1.0f, ratio) + step(1.25f, ratio);

    // How bright the figure is, and how much of the field shows. Nothing is bright close to the words.
    real4 behind = lookup(light, xy(link) / canvas);
    real2 seen =
        real2(behind.z * (1.0f - 0.5f * behind.x),
              behind.w * (1.0f - select(is_spark, 0.93f * behind.x * behind.x, 0.96f * behind.x) * (1.0f - behind.y)));
    real length_in_links =
        select(is_strand, 12.0f + 19.0f * chance.y, select(is_spark, 10.0f + 20.0f * chance.y, real(1.0f)));
    real tail = max(1.0f - cell.index.x / length_in_links, 0.0f);
    real life = select(is_spark, rise(0.0f, 0.03f, age) * rise(1.0f, 0.35f, age),
                       rise(0.0f, 0.15f, age) * rise(1.0f, 0.8f, age));
    // A few strands are far brighter than the rest, and each has a bright head.
    real strand = (0.02f * seen.y + seen.x * seen.x) * (0.36f + 5.5f * squared(squared(squared(chance.z)))) * tail *
                  (1.0f + 5.0f * squared(squared(squared(tail)))) * (0.5f + own.y) * lighting.brightness *
                  min(0.3f + scale, 1.3f) / (1.0f + 0.6f * blur * blur);
    // A spark's links show only once they have been drawn out of its first cell.
    real gap = length(on_plane(next - xy(link), camera)) * lighting.pixels / (link_spacing * em);
    real spark = (1.1f + 3.5f * chance.z * chance.z) * tail * (0.4f + 1.6f * tail * tail) * seen.y *
                 step(0.0f, link.w) * rise(0.3f, 0.9f, gap);
    // A mote shows against the dark. Over bright glyphs it would be a smudge.
    real mote = 0.2f * tail * seen.y * rise(0.4f, 0.1f, seen.x) * min(lighting.brightness, 1.0f);
    real energy = life * select(is_strand, strand, select(is_spark, spark, mote)) * step(row + 0.5f, swarm.end);

    // Sparks and motes would clog the gaps between letters.
    real apart = distance_to_box(xy(link), lighting.words);
    real room = select(is_spark, max(rise(-0.02f, 0.02f, apart), 0.06f), rise(0.0f, 0.12f, apart));
    energy *= select(is_strand, real(1.0f), mix(1.0f, room, lighting.held));

    // Strands dim toward the rim and the horizon.
    real outward =
        length(place_on_plane((xy(link) - swarm.centre) / swarm.radius, camera)) * (swarm.radius / lighting.rim);
    energy *= select(is_strand,
                     (1.25f - 0.85f * rise(0.4f, 1.2f, outward)) *
                         squared(magnification((xy(link) - swarm.centre) / swarm.radius, camera)),
                     real(1.0f));
    // The core's colour is kept for the sparks, so that the words stand out from the strands.
    real hue = select(is_spark, real(0.0f), 0.29f + outward * (0.15f + 0.6f * chance.w));
    real4 tint = lookup(tints, real2(hue, 0.5f));
    // Faint light keeps the palette's own hue, which the film curve of exposed() would turn grey. On a light ground
    // that curve is not used at all.
    real opacity = select(energy > 0.005f, sqrt(min(1.6f * energy, 1.0f)), real(0.0f));
    real3 colour = mix(mix(xyz(tint) * xyz(tint), xyz(tint), max(opacity, step(0.9f, lighting.cover))) * opacity,
                       exposed((decoded(xyz(tint)) + 0.05f * xyz(lighting.ink)) * (1.8f * energy)),
                       rise(0.3f, 1.2f, energy) * step(lighting.cover, 0.9f));

    // Some chains are drawn as a plain line, with no glyphs.
    mask is_thread = !is_mote && chance.x < 0.28f && blur < 0.5f;
    real pick = 0.25f + 0.75f * fract(own.x + 0.37f * floor(6.0f * age * own.z + own.w));
    Poses poses;
    poses.baseline = real4(xy(link) * lighting.pixels, select(is_mote, heading, on_screen(heading, camera)));
    poses.upright =
        real4(select(is_mote, across(heading), on_screen(across(heading), camera) * (1.0f + 0.3f * camera.squash)),
              real2(min(floor(pick * lighting.glyph_count), lighting.glyph_count - 1.0f),
                    select(is_thread, real(-1.0f), select(blur > 0.5f, largest_size + blur, sharp))));
    poses.colour = real4(colour, opacity * tint.w * lighting.cover);
    poses.thread = real4(next * lighting.pixels, real2(0.085f * em, select(is_thread, real(0.9f), real(0.0f))));
    return poses;
}

SCATTER Sprite strand_glyph(real4 baseline, real4 upright, real4 colour, Table pieces) {
    real2 glyph = real2(upright.z, max(upright.w, 0.0f));
    real3 measures = piece_measures(pieces, glyph);
    real per_pixel = 1.0f / measures.z;
    real2 across_a_pixel = zw(baseline) * per_pixel;
    real2 down_a_pixel = xy(upright) * per_pixel;
    // The sprite includes half of the blank cell round each piece, which gives it smooth edges.
    real2 corner = xy(measures) - 0.5f;
    Sprite sprite;
    sprite.source = piece_source(pieces, glyph) + real4(-0.5f, -0.5f, 1.0f, 1.0f);
    sprite.corner = xy(baseline) + across_a_pixel * corner.x + down_a_pixel * corner.y;
    sprite.across = across_a_pixel * sprite.source.z;
    sprite.down = down_a_pixel * sprite.source.w;
    sprite.colour = select(upright.w < 0.0f, real4(0.0f), colour);
    return sprite;
}

// Each piece stops short of its ends, so that the round caps of two pieces add up to an even line.
SCATTER Streak strand_thread(real2 centre, real4 colour, real4 thread) {
    real2 along = xy(thread) - centre;
    real2 cap = along * min(0.45f * max(thread.z, 1.4f) / (length(along) + 1e-6f), 0.5f);
    Streak streak;
    streak.head = centre + cap;
    streak.tail = xy(thread) - cap;
    streak.radius = thread.z;
    streak.colour = colour * (thread.w * max(1.4f / max(thread.z, 0.7f), 1.0f));
    return streak;
}

// The linear light that a link sheds, for a layer that is measured in canvas units.
SCATTER Disc strand_light(real4 baseline, real4 colour, float pixel) {
    Disc disc;
    disc.centre = xy(baseline) * pixel;
    disc.radius = min(length(zw(baseline)) * pixel, 0.03f);
    disc.colour = real4(xyz(colour) * xyz(colour) * largest(xyz(colour)), 0.0f);
    return disc;
}
