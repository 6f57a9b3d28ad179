// Glyphs that have left the grid and ride its flow at many depths. Each row of the state is a chain of glyphs, with its
// head in the first column. Each cell is a link, and holds its place, its chain's age from 0 to 1, and its chain's
// `lot`, which is a random number from 0 to 1 that sets the chain's depth.
#include "effects/vortex/camera.glsl"
#include "kernel/geometry.glsl"

// The first rows are strands, which are lines of glyphs. Then come sparks, which are hot lines that stream from the
// words, and last motes, which are single glyphs so near that they are out of focus.
struct Swarm {
    float first_spark;
    float first_mote;
    float end;
    float2 centre;  // of the patterns
    float radius;   // the patterns' unit of length
    float em;       // of a glyph that is in focus
    float4 area;    // the area that the grid covers
};

const int links = 32;              // to a chain, as in strands.cpp
const float link_spacing = 0.64f;  // ems

// The size of a chain's glyphs at its depth, where 1 is a glyph in focus. Most strands are far, and a few are near.
KERNEL real chain_scale(real lot, real row, Swarm swarm) {
    real steep = squared(squared(squared(lot)));
    real strand = 0.42f * exp(0.85f * lot + 1.3f * squared(steep * steep));
    return select(row < swarm.first_spark, strand,
                  select(row < swarm.first_mote, 0.5f + 0.5f * lot * lot, 2.4f + 3.6f * lot * lot));
}

// The field is a funnel, so glyphs shrink toward its eye as well as toward the horizon.
KERNEL real funnel_scale(real2 place, Swarm swarm, Camera camera) {
    real2 offset = (place - swarm.centre) / swarm.radius;
    return magnification(offset, camera) * (0.36f + 0.56f * min(length(place_on_plane(offset, camera)), 2.2f));
}

struct Births {
    float phase;  // where the chains are in their cycle of life, from 0 to 1
    uint key;
    int anew;         // 1 if every chain begins anew
    float4 words;     // the words' bounds
    float2 per_unit;  // cells to a canvas unit
};

KERNEL real2 flow_at(Table course, real2 place, Swarm swarm, Births births) {
    return xy(lookup(course, uv_in(swarm.area, place))) / births.per_unit;
}

// A new strand's head is put at random, more often near the eye, and its other links are laid upstream from there.
KERNEL real4 new_strand(Table course, Cell cell, Swarm swarm, Camera camera, Births births) {
    real2 luck = random2(hashed(real2(cell.index.y, 0.0f), births.key));
    real lot = random1(hashed(real2(cell.index.y, 1.0f), births.key));
    real out_by =
        select(cell.index.y < swarm.first_mote, 0.03f + 0.76f * pow(luck.y + 0.001f, 0.75f), 0.36f + 0.2f * luck.y);
    real2 place = swarm.centre + real2(sine(luck.x + 0.25f), sine(luck.x)) * zw(swarm.area) * out_by;
    real spacing = link_spacing * swarm.em * chain_scale(lot, cell.index.y, swarm);
    for (int link = 1; link < links; ++link) {
        real2 flow = flow_at(course, place, swarm, births) + real2(1e-7f, 0.0f);
        real stride = spacing * funnel_scale(place, swarm, camera) / (length(on_plane(flow, camera)) + 1e-9f);
        place -= flow * select(cell.index.x >= float(link), stride, real(0.0f));
    }
    return real4(place, real2(0.0f, lot));
}

// A spark starts from a cell of the words, if a few tries find one: usually from a cell that has no body, and now and
// then from a solid one. Otherwise it gets a lot below zero, and stays invisible for its whole life.
KERNEL real4 new_spark(Table cells, Table aura, Cell cell, Swarm swarm, Births births) {
    real2 luck = random2(hashed(real2(cell.index.y, 0.0f), births.key));
    real2 place = swarm.centre;
    real best = 0.0f;
    for (int attempt = 1; attempt <= 16; ++attempt) {
        real2 tried =
            xy(births.words) + random2(hashed(real2(cell.index.y, float(attempt)), births.key)) * zw(births.words);
        real2 index = floor(uv_in(swarm.area, tried) * extent(cells));
        real chance = step(0.5f, fetch(cells, index).z) * select(fetch(aura, index).z < 0.5f, real(1.0f), real(0.28f));
        place = select(chance > best, tried, place);
        best = max(best, chance);
    }
    // Narrow words shed fewer sparks, or they would run together.
    return real4(place, 0.0f,
                 select(luck.x < best * min(1.15f * births.words.z / swarm.area.z, 0.8f), luck.y, real(-1.0f)));
}

// Each link is carried by the flow, and drawn toward the link before it so that a chain keeps its spacing. Nearer
// chains move faster, which gives parallax. Only a spark's head is carried, and its tail is towed.
SHADE real4 move_strands(Table strands, Table course, Table cells, Table aura, Cell cell, Swarm swarm, Camera camera,
                         Births births) {
    real4 link = nearby(strands, cell, 0, 0);
    real row = cell.index.y;
    mask is_spark = row >= swarm.first_spark && row < swarm.first_mote;
    real age = fract(select(is_spark, real(3.0f), real(1.0f)) * births.phase + 0.618034f * row);

    real scale = chain_scale(abs(link.w), row, swarm);
    real spacing = link_spacing * swarm.em * scale * funnel_scale(xy(link), swarm, camera);
    real2 to_leader = xy(nearby(strands, cell, -1, 0)) - xy(link);
    real slack = 1.0f - spacing / (length(on_plane(to_leader, camera)) + 1e-6f);
    real2 flow = flow_at(course, xy(link), swarm, births);
    real2 carried = flow * (0.9f + 0.45f * min(scale, 3.0f)) + to_leader * (0.25f * max(slack, -0.1f));
    // Motes come toward the viewer, and so leave the middle of the frame.
    carried += (xy(link) - swarm.centre) * select(row >= swarm.first_mote, real(0.005f), real(0.0f));
    // As sparks are swept round the eye, some are drawn down into it and some are flung wide.
    real2 inward = (swarm.centre - xy(link)) * (0.013f * fract(37.0f * link.w) - 0.006f);
    real2 thrown = (flow * (1.6f + 0.003f / (length(flow) + 0.0004f)) + inward) * (1.25f - 0.6f * age);
    real2 towed = select(cell.index.x < 0.5f, thrown, to_leader * (0.9f * max(slack, 0.0f)));
    link = real4(xy(link) + select(is_spark, towed, carried), zw(link));

    mask is_born = age < link.z - 0.5f || real(float(births.anew)) > 0.0f;
    if (anywhere(is_born && !is_spark))
        link = select(is_born && !is_spark, new_strand(course, cell, swarm, camera, births), link);
    if (anywhere(is_born && is_spark))
        link = select(is_born && is_spark, new_spark(cells, aura, cell, swarm, births), link);
    return real4(xy(link), real2(age, link.w));
}
