// Turns what the cells hold into the glyph, size and colour that each shows. vortex.hpp explains the terms.
#include "effects/toolkit/clip.glsl"
#include "effects/vortex/atlas.glsl"
#include "effects/vortex/camera.glsl"

struct Dress {
    real2 glyph;   // indices of the glyph and its size
    real4 colour;  // premultiplied
    real4 shine;   // what it adds to the glow
    // How much the field is hushed (x), how much the cell is part of a letter that has no body over it (y), how bright
    // the figure is (z), and how much of the field is present at all (w).
    real4 light;
};

// Where the field is cleared for a label.
struct Clearing {
    float4 box;
    float depth;
};

KERNEL real cleared(real2 place, Clearing clearing) {
    return clearing.depth * rise(0.015f, 0.0f, distance_to_box(place, clearing.box));
}

// The first five are the parameters of the same names.
struct Tone {
    float brightness;
    float ambient;
    float blank_below;
    float ripple_light;
    float glints;
    float breath;  // how much the light rises and falls
    float breath_phase;
    float pulse;  // a beat's light
    float word_glow;
    float on_grid;  // the share of the field's light that the cells keep, and the strands do not take
    float opened;   // how far from the centre the opening burst has spread, in radii
};

// Glyphs are numbered from the faintest to the densest. `tints` is the palette, which runs from `centre` out to the
// distance `rim`, in the patterns' radii. The field ends 1 / `thinning` outside the rectangle `home`, and comes and
// goes with a title's `progress`. `loose_ink` is the colour of the words' cells where they have no body.
SHADE Dress dress_cells(real3 cells, real3 aura, real2 progress, Table tints, Cell cell, float4 ink, float glyph_count,
                        Tone tone, Clearing first, Clearing second, float2 centre, float radius, float rim, float4 home,
                        float thinning, Table letter_tints, float4 tinted_area, Camera camera, float4 loose_ink) {
    real2 place = cell.place;
    real radii = length(place_on_plane((place - centre) / radius, camera));
    real clearing = max(cleared(place, first), cleared(place, second));
    real quiet = max(aura.y, clearing);
    // The field comes a little before the words, and stays a little after them.
    real2 own =
        ragged(real2(progress.x * (1.5f - 0.5f * progress.x), progress.y * (0.7f + 0.3f * progress.y)), cells.x);
    float home_reach = 0.6f * (home.z < home.w ? home.z : home.w);
    // The field reaches furthest along the figure's bright arms, and so has no straight edge.
    real near = rise(1.0f, 0.0f, thinning * max(distance_to_spine(place, home) - home_reach, 0.0f) * (2.0f - cells.y));
    real in_reach = rise(1.0f, 0.3f, thinning * distance_to_box(place, home));
    real there = rise(0.0f, 0.5f, own.x) * rise(1.0f, 0.35f, own.y);
    real lettered = cells.z * there * in_reach;
    real word = rise(0.25f, 0.65f, lettered) * step(aura.z, 0.05f);
    // The fronts of a title and of the opening are bands of bright glyphs.
    real ahead = radii - tone.opened - 0.25f * cells.y;
    real crest = max(band(own.x - 0.45f, 0.35f), band(own.y - 0.4f, 0.3f)) * (0.25f + 0.5f * fract(31.0f * cells.x));
    real present = near * there * mix(0.2f, 1.0f, rise(0.15f, -0.05f, ahead));
    real figure = (max(cells.y, tone.ambient) * (1.0f + tone.pulse) + crest * (cells.y + 0.5f)) * (1.0f - quiet);
    // A ripple lights what is there, and only a little of the dark between.
    real wavefront =
        (tone.ripple_light * aura.x + band(ahead + 0.15f, 0.2f)) * (0.36f + 0.5f * figure) * (1.0f - quiet);
    real breathing = 1.0f + tone.breath * sine(tone.breath_phase - 0.22f * radii);
    real level = clamp(figure * breathing + wavefront, 0.0f, 1.0f) * present;

    // The glyph's density goes in steps and ignores the breathing, so that a glyph does not change as it travels.
    real tier = min(floor(4.9f * max(cells.y + 0.8f * wavefront, 0.0f) * (1.0f - 0.7f * aura.y)), 3.0f);
    real pick = select(word > 0.5f, 0.8f + 0.2f * cells.x, 0.21f * tier + 0.37f * cells.x);
    // The figure stands out in relief: its bright parts are near and large, and the eye and the troughs are far.
    real nearness = level * (0.6f + 0.4f * min(radii, 1.0f)) * (0.75f + 0.5f * fract(53.0f * cells.x));
    real glint = step(fract(173.0f * cells.x), 0.02f * tone.glints) * rise(0.45f, 0.8f, level) * tone.on_grid;
    real size = min(floor(5.6f * max(nearness * tone.on_grid, word)), 4.0f);
    size = select(glint > 0.6f, real(4.0f), size);
    // Among strands, a letter's loose glyphs shrink as they are drawn away.
    size =
        select(word > 0.5f,
               select(lettered > 0.9f * (1.0f - tone.on_grid), real(word_size), floor(7.0f * lettered - 3.0f)), size);

    real4 tint = lookup(tints, real2(radii / rim + 0.3f * (0.62f - level), 0.5f));
    // The brightest glyphs run toward the ink's colour, except near the words.
    real heat = max(squared(rise(0.5f, 1.0f, level)) * rise(1.5f * rim, 0.0f, radii), rise(0.25f, 0.7f, wavefront));
    real4 hot = mix(tint, real4(ink), max(0.9f * heat * rise(0.3f, 0.0f, quiet), glint));
    // Each glyph has its own threshold, so a figure thins out at its edge instead of ending on a contour.
    real shows = step(tone.blank_below * (0.4f + 1.6f * fract(97.0f * cells.x)) + 1e-6f * (1.0f - near * there), level);
    real strength = min(shows * tone.brightness * (0.2f + level * (1.9f - 0.9f * level) + glint), 1.0f) * tone.on_grid;

    real4 paint = tint_at(letter_tints, tinted_area, place);
    Dress dress;
    dress.glyph = real2(min(floor(pick * glyph_count), glyph_count - 1.0f), size);
    dress.colour = mix(hot * strength, mix(tint, paint + loose_ink * (1.0f - paint.w), word), word);
    // The glow of a hushed figure goes on behind the words, so that they do not cut it in two.
    real glowing = min(level + 0.6f * cells.y * aura.y * present, 1.0f);
    real shining = (glowing * glowing * (0.8f + 0.7f * glowing * glowing) + 2.5f * glint) * min(tone.brightness, 1.0f);
    // Where strands replace the grid, the glow has their colours, which are the palette's from the accent outward.
    tint = mix(lookup(tints, real2(0.3f + 0.6f * radii / rim, 0.5f)), tint, real(tone.on_grid));
    dress.shine = tint * max(shining, tone.word_glow * tone.on_grid * rise(0.25f, 0.65f, lettered));
    dress.light = real4(quiet * there, rise(0.3f, 0.75f, lettered) * step(aura.z, 0.05f), max(level, 0.5f * glowing),
                        present * (1.0f - clearing));
    return dress;
}

// The layer under the glyphs: their glow, a fill that joins the words' cells into letters, and a scrim over the user's
// picture. The glow is the sum of a `close` blur and a `wide` one, and is dropped where it is under `faintest`.
SHADE real4 ground_cells(Cell cell, real4 close, real4 wide, real2 quiet, float glow, float faintest, float4 fill,
                         float4 scrim, float4 backdrop, Table letter_tints, float4 tinted_area) {
    real4 shine = 0.8f * close + 0.62f * wide;
    real4 light = shine * (glow * rise(faintest, 2.0f * faintest + 0.08f, shine.w) / max(glow * shine.w, 1.0f));
    real4 under = light + scrim * (rise(0.5f, 1.0f, quiet.x) * (1.0f - light.w));
    under += backdrop * (1.0f - under.w);
    real4 paint = tint_at(letter_tints, tinted_area, cell.place);
    real4 letter = (paint * fill.w + fill * (1.0f - paint.w)) * quiet.y;
    return letter + under * (1.0f - letter.w);
}
