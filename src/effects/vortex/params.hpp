// Every number of Vortex that a user may change, and the measures of the grid that follow from them.
#pragma once

#include "effects/effect.hpp"
#include "effects/vortex/patterns.hpp"

namespace wm::vortex {

enum class TextMode { line, shape };
enum class Typeface { mono, sans, condensed };

inline constexpr std::array<std::string_view, 2> text_modes{"line", "shape"};
inline constexpr std::array<std::string_view, 3> typefaces{"mono", "sans", "condensed"};
inline constexpr Colour usual_ink = rgb(0xF2FFFB);
inline constexpr int fewest_rows = 4;
inline constexpr int most_rows = 2000;

struct Params : Effect {
    Params()
        : Effect({.box = "0.07,0.2,0.86,0.6",
                  .ink = "#f2fffb",
                  .ink_doc = "The words, and the brightest glyphs.",
                  .accent = "#1fd8e8",
                  .accent_doc = "The glyphs half way out. The colours of the core and the rim follow it.",
                  .backdrop = "#04050d",
                  .stagger = {.order = Stagger::Order::centre}}) {}

    ParamGroup pattern_group = group("Patterns", OnChange::simulation);
    std::optional<Pattern> pattern = param(pattern, "pattern", {.value = "auto", .choices = pattern_names},
                                           "The map that moves the glyphs; by default they take turns.");
    std::optional<Family> family =
        param(family, "family", {.value = "all", .choices = family_names, .automatic = "all"},
              "The patterns that take turns.");
    float pattern_time = param(pattern_time, "pattern_time", {.value = 8, .range = {1, 3600}, .unit = "s"},
                               "The length of each pattern's turn.");
    float crossfade = param(crossfade, "crossfade", {.value = 1.5, .range = {0, 10}, .unit = "s"},
                            "Time for which the old pattern and the new both run.");
    float flow =
        param(flow, "flow", {.value = 1, .range = {-4, 4}}, "The patterns' speed. Below zero they run backward.");
    float zoom = param(zoom, "zoom", {.value = 1, .range = {0.25, 4}}, "The patterns' size.");
    float centre_x = param(centre_x, "centre_x", {.value = 0.5, .range = {0, 1}, .label = "Centre, across"},
                           "The patterns' centre, across the frame.");
    float centre_y = param(centre_y, "centre_y", {.value = 0.5, .range = {0, 1}, .label = "Centre, down"},
                           "The patterns' centre, down the frame.");
    float reroll = param(reroll, "reroll", {.value = 0.02, .range = {0, 1}},
                         "The share of cells that get a fresh glyph in each sixtieth of a second.");
    float heal_time = param(heal_time, "heal_time", {.value = 0.2, .range = {0.01, 60}, .unit = "s"},
                            "Time for a smeared figure to come half way back.");
    float breath = param(breath, "breath", {.value = 0.13, .range = {0, 0.5}},
                         "How much the field's light and speed rise and fall.");
    float breath_time = param(breath_time, "breath_time", {.value = 5, .range = {1, 60}, .unit = "s"},
                              "The time in which the field's light and speed rise and fall once.");

    ParamGroup character_group = group("Characters", OnChange::layout);
    std::string glyphs =
        param(glyphs, "glyphs", {.value = ".,:;_-~^!|/()<>[]{}=+*?17ixzcvs2345690#%&$8@"},
              "The characters of the field, in any order. The denser go where the figure is brighter.");
    int cells =
        param(cells, "cells", {.value = 10'000, .range = {1000, 100'000}}, "About how many characters fill the frame.");
    float cell_aspect = param(cell_aspect, "cell_aspect", {.value = 0.55, .range = {0.4, 1}},
                              "A character's width over its height. Use 1 for wide ones, such as kana.");
    std::optional<int> max_rows =
        param(max_rows, "max_rows", {.value = "auto", .range = {fewest_rows, most_rows}, .label = "Most rows"},
              "A limit on the rows. A live view sets it so that glyphs stay 10 pixels high.");

    ParamGroup pointer_group = group("Pointer and ripples", OnChange::simulation);
    bool kaleidoscope = param(kaleidoscope, "kaleidoscope", {.value = false}, "Fold the pattern into mirrored wedges.");
    int wedges = param(wedges, "wedges", {.value = 6, .range = {1, 16}}, "How many wedges the kaleidoscope has.");
    bool well = param(well, "well", {.value = false}, "Drag the field toward the pointer.");
    float well_pull = param(well_pull, "well_pull", {.value = 0.8, .range = {-2, 2}, .unit = "heights/s"},
                            "The well's greatest speed. Below zero it repels.");
    float well_radius = param(well_radius, "well_radius", {.value = 0.16, .range = {0.02, 1}, .unit = "heights"},
                              "Where it pulls hardest. It follows the text's size.");
    bool wake = param(wake, "wake", {.value = true}, "Calm the pattern round the pointer, and swirl there instead.");
    float wake_radius = param(wake_radius, "wake_radius", {.value = 0.11, .range = {0.01, 0.5}, .unit = "heights"},
                              "The radius (sigma) of the wake. It follows the text's size.");
    float wake_swirl = param(wake_swirl, "wake_swirl", {.value = 0.35, .range = {-2, 2}, .unit = "turns/s"},
                             "How fast the wake turns.");
    float ripple_speed = param(ripple_speed, "ripple_speed", {.value = 0.42, .range = {0.05, 3}, .unit = "heights/s"},
                               "How fast a click's ring grows.");
    float ripple_width = param(ripple_width, "ripple_width", {.value = 0.044, .range = {0.01, 0.3}, .unit = "heights"},
                               "Sigma of the ring's envelope.");
    float ripple_push = param(ripple_push, "ripple_push", {.value = 0.5, .range = {0, 3}, .unit = "heights/s"},
                              "How fast it moves the glyphs that it passes.");
    float ripple_light = param(ripple_light, "ripple_light", {.value = 1, .range = {0, 2}, .change = OnChange::redraw},
                               "How much a ripple brightens the glyphs.");
    float ripple_time =
        param(ripple_time, "ripple_time", {.value = 2.4, .range = {0.2, 20}, .unit = "s"}, "How long a ripple lasts.");

    ParamGroup word_group = group("Words", OnChange::simulation);
    std::optional<TextMode> text_mode =
        param(text_mode, "text_mode", {.value = "auto", .choices = text_modes, .change = OnChange::layout},
              "A line of small letters, or large ones made of lit cells; by default, shape if short.");
    Typeface typeface = param(typeface, "typeface", {.value = "mono", .choices = typefaces, .change = OnChange::layout},
                              "The typeface of large letters, unless a font is given. The field stays monospaced.");
    float scramble_time = param(scramble_time, "scramble_time", {.value = 1.1, .range = {0.05, 10}, .unit = "s"},
                                "Time for a passage to form, and to dissolve.");
    std::optional<float> legible_time =
        param(legible_time, "legible_time", {.value = "auto", .range = {0.1, 86'400}, .unit = "s"},
              "Time for which it stays; by default, long enough to read.");
    float rest_time = param(rest_time, "rest_time", {.value = 2.2, .range = {0, 600}, .unit = "s"},
                            "Time with no words between passages.");
    float stray = param(stray, "stray", {.value = 0.9, .range = {0, 1}, .change = OnChange::layout},
                        "How far a centred line may stray within the box.");
    float hush = param(hush, "hush", {.value = 0.4, .range = {0, 1}}, "How much the field dims round the words.");
    float letter_fill = param(letter_fill, "letter_fill", {.value = 0.74, .range = {0, 1}, .change = OnChange::redraw},
                              "Light between the glyphs of large letters, which binds them into strokes.");

    ParamGroup depth_group = group("Depth", OnChange::simulation);
    float tilt = param(tilt, "tilt", {.value = 0, .range = {0, 70}, .unit = "°"},
                       "How far the patterns lean back, in perspective.");
    float strands = param(strands, "strands", {.value = 0, .range = {0, 1}},
                          "How far the grid gives way to lines of glyphs that ride the flow at many depths.");
    float sparks = param(sparks, "sparks", {.value = 0, .range = {0, 4}},
                         "How many trails of hot glyphs stream from the letters.");
    float bokeh = param(bokeh, "bokeh", {.value = 0, .range = {0, 4}},
                        "How many glyphs drift by so near that they are out of focus.");
    float depth = param(depth, "depth", {.value = 0, .range = {0, 0.3}, .unit = "em", .change = OnChange::layout},
                        "How far the sides of large letters reach. With sides, they glow in the core's colour.");

    ParamGroup light_group = group("Light and hue", OnChange::redraw);
    float brightness = param(brightness, "brightness", {.value = 1, .range = {0, 2}},
                             "The brightness of the field, apart from the words.");
    float ambient = param(ambient, "ambient", {.value = 0.06, .range = {0, 1}},
                          "The least ink in a cell, which keeps a few glyphs adrift where the figure is dark.");
    float blank_below = param(blank_below, "blank_below", {.value = 0.07, .range = {0, 1}},
                              "Cells with about this much ink or less are blank.");
    float glow = param(glow, "glow", {.value = 0.34, .range = {0, 1}}, "Light that bright glyphs shed round them.");
    float glints = param(glints, "glints", {.value = 1, .range = {0, 4}},
                         "How many glyphs flare as they pass through the figure.");
    float rays = param(rays, "rays", {.value = 0, .range = {0, 4}},
                       "Light in the air: shafts from the letters, and a glow in the patterns' centre.");
    std::optional<float> hue_spread =
        param(hue_spread, "hue_spread", {.value = "auto", .range = {-360, 360}, .unit = "°"},
              "How far the hue turns from the accent to the rim: 85 for the usual accent, and less for yours.");
    float chromatic_drift = param(chromatic_drift, "chromatic_drift",
                                  {.value = 0, .range = {-120, 120}, .unit = "°/s", .change = OnChange::simulation},
                                  "How fast the whole palette walks round the hue wheel.");
    std::optional<Colour> core_colour =
        param(core_colour, "core_colour", {.value = "auto"}, "The glyphs at the centre.");
    std::optional<Colour> rim_colour = param(rim_colour, "rim_colour", {.value = "auto"}, "The glyphs in the corners.");

    // Columns and rows.
    Size grid_size(const Context& context) const {
        if (context.character_cells) return *context.character_cells;
        const float columns_per_row = context.extent.x / cell_aspect;
        const float wanted = context.fineness * std::sqrt(static_cast<float>(cells) / columns_per_row);
        const int rows = std::clamp(static_cast<int>(std::lround(wanted)), 2, max_rows.value_or(most_rows));
        return {std::clamp(static_cast<int>(static_cast<float>(rows) * columns_per_row), 2, most_rows), rows};
    }

    // The patterns' centre, in fractions of the frame. Unless the user has moved it, a title puts it in the middle of
    // its box, and a tilt lifts it so that the words do not hide it.
    Vec2 centre(const Context& context) const {
        constexpr float lift = 0.011F;  // in shorter sides of the box, for each degree of tilt
        const Vec2 given{centre_x, centre_y};
        if (given != Vec2{0.5F, 0.5F}) return given;
        const float side = std::min(box.height, box.width * context.extent.x);
        return (context.is_timed ? box.centre() : given) - Vec2{0.0F, lift * tilt * side};
    }
};

// How far letters with sides of this depth are lit as solids, 0 to 1.
inline float relief_of(float depth) { return std::min(depth / 0.06F, 1.0F); }

// The patterns' unit of length at zoom 1, in canvas units: half the shorter side, or more in a frame that is a strip.
inline float pattern_radius(Vec2 extent) {
    return std::max(0.5F * std::min(extent.x, 1.0F), 0.375F * std::sqrt(extent.x));
}

}  // namespace wm::vortex
