// Large letters: a body with the typesetter's own outline, through whose face the field's glyphs go on flowing. Lengths
// are in pixels, and places are measured from the corner of the table of distances.
#include "effects/toolkit/clip.glsl"
#include "effects/vortex/atlas.glsl"
#include "effects/vortex/patterns/tools.glsl"

// Lengths are pixels, and places are measured from the corner of the table of distances.
struct Solid {
    float2 corner;     // that table's corner in the frame
    float2 vanishing;  // the point toward which the sides run
    float reach;       // the share of the way to that point that the sides cover
    float ribs;        // how many ribs the sides have
    float bevel;       // the width of a face's bright edge
    float relief;      // 0 for a flat letter with a bright edge, up to 1 for one that is lit as a solid
};

KERNEL real distance_at(Table distances, real2 at) { return lookup(distances, at / extent(distances)).x; }

KERNEL real2 outward_at(Table distances, real2 at) {
    real2 slope =
        real2(distance_at(distances, at - real2(1.5f, 0.0f)) - distance_at(distances, at + real2(1.5f, 0.0f)),
              distance_at(distances, at - real2(0.0f, 1.5f)) - distance_at(distances, at + real2(0.0f, 1.5f)));
    return slope / max(length(slope), 0.5f);
}

// The shares of bake_letters() for a letter's sides. They are found by sphere tracing the ray through each pixel back
// to where it meets a letter.
KERNEL real4 side_shares(Table distances, real2 at, Solid solid) {
    real2 ray = (at - solid.vanishing) * solid.reach;
    real per_pixel = 1.0f / max(length(ray), 1.0f);
    real along = 0.0f;
    real inside = distance_at(distances, at);
    real deepest = inside;
    real nearest = 0.0f;  // how far along the ray `deepest` was found
    for (int stride = 0; stride < 48; ++stride) {
        mask goes_on = inside < 0.5f && along < 1.0f;
        if (anywhere(goes_on)) {
            along = select(goes_on, min(along + max((0.6f - inside) * per_pixel, 1.0f / 48.0f), 1.0f), along);
            inside = distance_at(distances, at + ray * along);
            nearest = select(inside > deepest, along, nearest);
            deepest = max(deepest, inside);
        }
    }
    real2 facing = outward_at(distances, at + ray * nearest);
    // The last stride overshoots. Stepping back to the surface keeps the ribs straight.
    along = clamp(nearest - max(deepest, 0.0f) / max(-dot(facing, ray), 1.0f), 0.0f, 1.0f);
    // The face's hot colour fades along the sides, in ribs. The back edge catches the light of the field's eye.
    real crossed = -dot(facing, ray);
    real ribs = mix(0.4f, lines(solid.ribs * along, 0.4f), rise(2.0f, 4.0f, crossed / solid.ribs));
    real hot = (0.22f + 0.78f * (1.0f - along) * (1.0f - along)) * (0.55f + 0.45f * ribs) * (0.8f - 0.2f * facing.y);
    real cool = 0.85f * rise(3.0f, 0.5f, (1.0f - along) * max(crossed, 8.0f)) * rise(0.3f, 1.0f, -facing.y);
    return real4(1.0f, 0.68f * cool, hot * (1.0f - cool), 0.0f) * clamp(0.5f + deepest, 0.0f, 1.0f);
}

// Returns each pixel's coverage (x), and the parts of it that take the face's colour (y), the sides' hot colour (z) and
// the ink (w). What is left is in shadow. `distances` are in pixels, and positive inside a letter. `near` is 1 wherever
// a letter or its sides may be.
SHADE real4 bake_letters(SPARSE real near, real coverage, Table distances, Cell cell, Solid solid) {
    real2 at = cell.index + 0.5f - solid.corner;
    real inside = distance_at(distances, at);
    real4 face = real4(0.0f);
    if (anywhere(coverage > 0.0f)) {
        real2 facing = outward_at(distances, at);
        real edge = clamp(solid.bevel + 0.5f - inside, 0.0f, 1.0f);
        real key = dot(facing, real2(-0.6f, -0.8f));
        real bright = mix(0.9f + 0.1f * key, 0.45f + 0.55f * rise(-0.6f, 0.6f, key), solid.relief);
        real sheen = 0.22f * (1.0f - edge) * exp((solid.bevel - max(inside, solid.bevel)) / (1.5f * solid.bevel));
        face = real4(1.0f, 1.0f - edge * bright - sheen, 0.0f, edge * bright + sheen) * coverage;
    }
    if (solid.reach > 0.0f && anywhere(coverage < 1.0f)) face += side_shares(distances, at, solid) * (1.0f - coverage);
    return face * near;
}

struct Face {
    real2 glyph;     // indices of the glyph and its size
    real4 strength;  // the glyph's opacity, in x
    real4 body;      // premultiplied
    real solid;      // 1 where the body is present, and otherwise 0
};

struct Material {
    float4 ink;
    float fill;      // the body's opacity
    float relief;    // as in Solid
    float paleness;  // rises to 1 for letters that are too small to show their glyphs, and must be bright instead
    float plain;     // 1 where the body must be the ink's own colour
    float sweep;     // where a band of light is, from 0 at the left of the words to 1 at their right
    float pulse;     // a beat's light
};

// Chooses the glyph and the body's colour for each cell of a large letter's face. `letters` is the words' coverage of
// each cell, `box` is their bounds, and `tints` is the palette.
SHADE Face dress_letters(real3 cells, real3 aura, real2 progress, real letters, Table tints, Cell cell,
                         float glyph_count, float4 box, Material material) {
    real2 own = ragged(progress, 0.5f);
    real solid = aura.z * rise(0.0f, 0.5f, own.x) * rise(1.0f, 0.35f, own.y);
    real2 within = clamp(uv_in(box, cell.place), 0.0f, 1.0f);
    real high = 1.0f - within.y;
    // A ripple, a beat and a passing band of light all brighten the body.
    real gleam = min(
        0.7f * aura.x + 0.4f * material.pulse + 0.6f * squared(band(within.x - material.sweep - 0.1f * high, 0.11f)),
        1.0f);
    // A flat letter is dark glass in the field's own colours, and its glyphs light it. A solid one glows in the
    // core's colour, hottest where the figure crosses it.
    real4 tint = lookup(tints, real2(0.34f + 0.22f * within.y, 0.5f));
    real4 glass = real4(xyz(tint) * xyz(tint) * (0.95f - 0.1f * high), tint.w);
    real4 flat_body = mix(glass, mix(tint, real4(material.ink), 0.4f), max(0.8f * material.paleness, 0.6f * gleam));
    real heat = 0.2f + 0.46f * high + 0.17f * cells.y + 0.16f * (1.0f - squared(2.0f * within.x - 1.0f)) * high;
    heat = mix(heat, 0.95f, max(0.85f * material.paleness, max(gleam, 0.8f * (1.0f - solid))));
    real4 core = max(lookup(tints, real2(0.0f, 0.5f)), 0.02f);
    real power = 2.7f * pow(1.04f - heat, 1.25f);
    real3 glowing = real3(pow(core.x, power), pow(core.y, power), pow(core.z, 0.1f + power)) *
                    (0.62f + 0.38f * rise(0.05f, 0.45f, heat));
    real4 body = mix(flat_body, real4(glowing, 1.0f) * core.w, real(material.relief));
    body = mix(body, real4(material.ink) * real4(real3(0.7f + 0.16f * high + 0.1f * material.paleness), 1.0f),
               real(material.plain)) *
           material.fill;

    real strength = mix(0.6f + 0.35f * high, 0.4f, material.relief) + 0.25f * cells.y +
                    0.7f * squared(squared(fract(31.0f * cells.x)));
    // On a flat letter, a glyph that the outline would cut is made smaller or left out, and the body fades in.
    real room = max(letters, max(material.relief, material.paleness) * min(99.0f * letters, 1.0f));
    Face face;
    face.glyph = real2(min(floor((0.8f + 0.2f * cells.x) * glyph_count), glyph_count - 1.0f),
                       select(room > 0.72f, real(word_size), real(1.0f)));
    face.strength =
        real4(select(room > 0.4f && solid > 0.0f, min(strength + material.plain, 1.0f), real(0.0f)), 0.0f, 0.0f, 0.0f);
    face.body = body * mix(0.3f + 0.7f * solid, 1.0f, material.relief);
    face.solid = step(0.05f, solid);
    return face;
}

struct Lamps {
    float4 ink;
    float4 heat;   // the sides' colour next to the face
    float4 glass;  // the colour of their back edge
    float4 shadow;
    float fill;  // as in Material
    int has_sides;
};

// Colours the large letters. `shares` is from bake_letters, and `glyphs` is a layer of the faces' glyphs. `solids` is
// read without interpolation, so that a body appears and melts a whole cell at a time.
SHADE real4 show_letters(SPARSE real4 shares, real glyphs, real4 body, Table solids, Cell cell, Lamps lamps,
                         Table letter_tints, float4 tinted_area) {
    if (!anywhere(shares.x > 0.0f)) return real4(0.0f);
    real4 ink = real4(lamps.ink);
    if (tinted_area.z > 0.0f) {
        real4 own = tint_at(letter_tints, tinted_area, cell.place);
        ink = own + ink * (1.0f - own.w);
        body = real4(xyz(own) * 0.8f, own.w) * lamps.fill + body * (1.0f - own.w);
    }
    real4 face = mix(body, ink, min(glyphs, 1.0f));
    real4 letter = ink * shares.w;
    if (lamps.has_sides > 0) {
        // A pixel that is mostly not the face is a side, and there the face's share takes the `glass` colour.
        face = select(shares.y + shares.w > 0.6f * shares.x, face, real4(lamps.glass));
        letter += lamps.heat * shares.z + lamps.shadow * max(shares.x - shares.y - shares.z - shares.w, 0.0f);
    }
    return (letter + face * shares.y) * fetch(solids, floor(cell.uv * extent(solids))).x;
}
