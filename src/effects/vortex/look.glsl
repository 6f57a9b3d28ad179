// From what the cells hold to the glyph, size and colour that each shows.
#include "effects/toolkit/clip.glsl"
#include "effects/vortex/patterns/tools.glsl"

struct Dress {
    real2 glyph;   // indices of the glyph and its size
    real4 colour;  // premultiplied
    real4 shine;   // what it adds to the glow
    real2 quiet;   // how far the field is hushed, and how far the cell is a letter's
};

// Where the field is cleared for a label.
struct Clearing {
    float4 box;
    float depth;
};

KERNEL real cleared(real2 place, Clearing clearing) {
    return clearing.depth * rise(0.015f, 0.0f, distance_to_box(place, clearing.box));
}

// The first four are the parameters of the same names.
struct Tone {
    float brightness;
    float ambient;
    float blank_below;
    float ripple_light;
    float breath;  // its depth
    float breath_phase;
    float pulse;  // a beat's light
    float word_glow;
};

// Glyphs run from the faintest to the densest, and `tints` from `centre` to `rim`, which is in the patterns' radii. The
// field ends 1 / `thinning` outside `home`. It wells up with a title's `progress`, and drains with it.
SHADE Dress dress_cells(real3 cells, real2 aura, real2 progress, Table tints, Cell cell, float4 ink, float glyph_count,
                        Tone tone, Clearing first, Clearing second, float2 centre, float radius, float rim, float4 home,
                        float thinning, Table letter_tints, float4 tinted_area) {
    real2 place = cell.place;
    real radii = length(place - centre) / radius;
    real quiet = max(aura.y, max(cleared(place, first), cleared(place, second)));
    real2 own = ragged(progress, cells.x);
    float home_reach = 0.6f * (home.z < home.w ? home.z : home.w);
    // It reaches furthest along the figure's own arms, and so has no straight edge.
    real near = rise(1.0f, 0.0f, thinning * max(distance_to_spine(place, home) - home_reach, 0.0f) * (2.0f - cells.y));
    real in_reach = rise(1.0f, 0.3f, thinning * distance_to_box(place, home));
    real there = rise(0.0f, 0.5f, own.x) * rise(1.0f, 0.35f, own.y);
    real word = rise(0.25f, 0.65f, cells.z * there * in_reach);
    // The fronts themselves are bands of bright glyphs.
    real crest = max(band(own.x - 0.45f, 0.35f), band(own.y - 0.4f, 0.3f)) * (0.25f + 0.5f * fract(31.0f * cells.x));
    real figure = (max(cells.y, tone.ambient) * (1.0f + tone.pulse) + crest * (cells.y + 0.5f)) * (1.0f - quiet);
    // A ripple lights what is there, and only a little of the dark between.
    real wavefront = tone.ripple_light * aura.x * (0.36f + 0.5f * figure) * (1.0f - quiet);
    real breathing = 1.0f + tone.breath * sine(tone.breath_phase - 0.22f * radii);
    real level = clamp(figure * breathing + wavefront, 0.0f, 1.0f) * near * there;

    // In steps, and with no breath in it, so that a glyph stays itself as it travels.
    real tier = min(floor(4.9f * max(cells.y + 0.8f * wavefront, 0.0f) * (1.0f - 0.7f * aura.y)), 3.0f);
    real pick = select(word > 0.5f, 0.8f + 0.2f * cells.x, 0.21f * tier + 0.37f * cells.x);
    real size = select(word > 0.5f, real(4.0f), min(floor(5.2f * max(level, word)), 3.0f));

    real4 tint = lookup(tints, real2(radii / rim + 0.16f * (0.6f - level), 0.5f));
    // Near words, nothing else runs toward the ink.
    real heat = max(rise(0.68f, 1.05f, level) * rise(1.1f * rim, 0.0f, radii), rise(0.25f, 0.7f, wavefront));
    real4 hot = mix(tint, real4(ink), 0.75f * heat * rise(0.12f, 0.0f, quiet));
    // Each glyph has its own threshold, so a figure thins out at its edge instead of ending on a contour.
    real shows = step(tone.blank_below * (0.4f + 1.6f * fract(97.0f * cells.x)) + 1e-6f * (1.0f - near * there), level);
    real strength = min(shows * tone.brightness * (0.24f + level * (1.6f - 0.75f * level)), 1.0f);

    real4 paint = tint_at(letter_tints, tinted_area, place);
    Dress dress;
    dress.glyph = real2(min(floor(pick * glyph_count), glyph_count - 1.0f), size);
    dress.colour = mix(hot * strength, mix(tint, paint + ink * (1.0f - paint.w), word), word);
    // The glow of a hushed figure goes on behind the words, so that they do not cut it in two.
    real glowing = min(level + 0.6f * cells.y * aura.y * near * there, 1.0f);
    dress.shine = tint * max(glowing * sqrt(glowing) * min(tone.brightness, 1.0f), tone.word_glow * word);
    dress.quiet = real2(quiet * there, rise(0.3f, 0.75f, cells.z * there * in_reach));
    return dress;
}

// Under the glyphs: their glow, a fill that makes the words' cells one letter, and a scrim on a foreign picture.
// Less shine than `faintest` makes no glow.
SHADE real4 ground_cells(Cell cell, real4 shine, real2 quiet, float glow, float faintest, float4 fill, float4 scrim,
                         float4 backdrop, Table letter_tints, float4 tinted_area) {
    real4 light = shine * (glow * rise(faintest, 2.0f * faintest + 0.08f, shine.w));
    real4 under = light + scrim * (rise(0.5f, 1.0f, quiet.x) * (1.0f - light.w));
    under += backdrop * (1.0f - under.w);
    real4 paint = tint_at(letter_tints, tinted_area, cell.place);
    real4 letter = (paint * fill.w + fill * (1.0f - paint.w)) * quiet.y;
    return letter + under * (1.0f - letter.w);
}
