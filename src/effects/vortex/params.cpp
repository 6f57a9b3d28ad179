#include "effects/vortex/params.hpp"

namespace wm::vortex {
namespace {

constexpr int fewest_rows = 4;
constexpr int most_rows = 2000;
constexpr int least_row_pixels = 11;  // for an em of 10
constexpr std::array<std::string_view, 2> text_modes{"line", "shape"};

using P = Params;
constexpr Upon layout = Upon::new_layout;

constexpr auto table = with_common_params(
    {.box = "0.07,0.2,0.86,0.6",
     .ink = "#f2fffb",
     .ink_doc = "The words, and the brightest glyphs.",
     .accent = "#1fd8e8",
     .accent_doc = "The glyphs half way out. The colours of the core and the rim follow it.",
     .backdrop = "#04050d"},
    {
        param<&P::pattern>("pattern", {.value = "auto", .choices = pattern_names},
                           "The map that moves the glyphs; by default they take turns."),
        param<&P::family>("family", {.value = "all", .choices = family_names, .automatic = "all"},
                          "The patterns that take turns."),
        param<&P::pattern_time>("pattern_time", {.value = 8, .range = {1, 3600}, .unit = "s"},
                                "The length of each pattern's turn."),
        param<&P::crossfade>("crossfade", {.value = 1.5, .range = {0, 10}, .unit = "s"},
                             "Time for which the old pattern and the new both run."),
        param<&P::flow>("flow", {.value = 1, .range = {-4, 4}}, "The patterns' speed. Below zero they run backward."),
        param<&P::zoom>("zoom", {.value = 1, .range = {0.25, 4}}, "The patterns' size."),
        param<&P::centre_x>("centre_x", {.value = 0.5, .range = {0, 1}}, "Their centre, across the frame."),
        param<&P::centre_y>("centre_y", {.value = 0.5, .range = {0, 1}}, "Their centre, down the frame."),
        param<&P::reroll>("reroll", {.value = 0.02, .range = {0, 1}},
                          "The share of cells that get a fresh glyph in each sixtieth of a second."),
        param<&P::heal_time>("heal_time", {.value = 0.2, .range = {0.01, 60}, .unit = "s"},
                             "Time for a smeared figure to come half way back."),
        param<&P::breath>("breath", {.value = 0.13, .range = {0, 0.5}},
                          "How much the field's light and speed rise and fall."),
        param<&P::breath_time>("breath_time", {.value = 5, .range = {1, 60}, .unit = "s"}, "One breath."),

        param<&P::glyphs>("glyphs", {.value = ".,:;_-~^!|/()<>[]{}=+*?17ixzcvs2345690#%&$8@", .change = layout},
                          "The characters of the field, in any order. The denser go where the figure is brighter."),
        param<&P::cells>("cells", {.value = 10'000, .range = {1000, 100'000}, .change = layout},
                         "About how many characters fill the frame."),
        param<&P::cell_aspect>("cell_aspect", {.value = 0.55, .range = {0.4, 1}, .change = layout},
                               "A character's width over its height. Use 1 for wide ones, such as kana."),
        param<&P::max_rows>("max_rows", {.value = "auto", .range = {fewest_rows, most_rows}, .change = layout},
                            "A limit on the rows. A live view sets it so that glyphs stay 10 pixels high."),

        param<&P::kaleidoscope>("kaleidoscope", {.value = false}, "Fold the pattern into mirrored wedges."),
        param<&P::wedges>("wedges", {.value = 6, .range = {1, 16}}, "How many the kaleidoscope has."),
        param<&P::well>("well", {.value = false}, "Drag the field toward the pointer."),
        param<&P::well_pull>("well_pull", {.value = 0.8, .range = {-2, 2}, .unit = "heights/s"},
                             "The well's greatest speed. Below zero it repels."),
        param<&P::well_radius>("well_radius", {.value = 0.16, .range = {0.02, 1}, .unit = "heights"},
                               "Where it pulls hardest. It follows the text's size."),
        param<&P::wake>("wake", {.value = true}, "Calm the pattern round the pointer, and swirl there instead."),
        param<&P::wake_radius>("wake_radius", {.value = 0.11, .range = {0.01, 0.5}, .unit = "heights"},
                               "Sigma of that calm. It follows the text's size."),
        param<&P::wake_swirl>("wake_swirl", {.value = 0.35, .range = {-2, 2}, .unit = "turns/s"}, "How fast it turns."),
        param<&P::ripple_speed>("ripple_speed", {.value = 0.42, .range = {0.05, 3}, .unit = "heights/s"},
                                "How fast a click's ring grows."),
        param<&P::ripple_width>("ripple_width", {.value = 0.044, .range = {0.01, 0.3}, .unit = "heights"},
                                "Sigma of the ring's envelope."),
        param<&P::ripple_push>("ripple_push", {.value = 0.5, .range = {0, 3}, .unit = "heights/s"},
                               "How fast it moves the glyphs that it passes."),
        param<&P::ripple_light>("ripple_light", {.value = 1, .range = {0, 2}}, "How much it brightens them."),
        param<&P::ripple_time>("ripple_time", {.value = 2.4, .range = {0.2, 20}, .unit = "s"}, "How long it lasts."),

        param<&P::text_mode>("text_mode", {.value = "auto", .choices = text_modes, .change = layout},
                             "A line of small letters, or large ones made of lit cells; by default, shape if short."),
        param<&P::scramble_time>("scramble_time", {.value = 1.1, .range = {0.05, 10}, .unit = "s"},
                                 "Time for a passage to form, and to dissolve."),
        param<&P::legible_time>("legible_time", {.value = "auto", .range = {0.1, 86'400}, .unit = "s"},
                                "Time for which it stays; by default, long enough to read."),
        param<&P::rest_time>("rest_time", {.value = 2.2, .range = {0, 600}, .unit = "s"},
                             "Time with no words between passages."),
        param<&P::stray>("stray", {.value = 0.9, .range = {0, 1}, .change = layout},
                         "How far a centred line may stray within the box."),
        param<&P::hush>("hush", {.value = 0.4, .range = {0, 1}}, "How much the field dims round the words."),
        param<&P::letter_fill>("letter_fill", {.value = 0.38, .range = {0, 1}},
                               "Light between the glyphs of large letters, which binds them into strokes."),

        param<&P::brightness>("brightness", {.value = 1, .range = {0, 2}}, "Of the field, apart from the words."),
        param<&P::ambient>("ambient", {.value = 0.06, .range = {0, 1}},
                           "The least ink in a cell, which keeps a few glyphs adrift where the figure is dark."),
        param<&P::blank_below>("blank_below", {.value = 0.07, .range = {0, 1}},
                               "Cells with about this much ink or less are blank."),
        param<&P::glow>("glow", {.value = 0.34, .range = {0, 1}}, "Light that bright glyphs shed round them."),
        param<&P::hue_spread>(
            "hue_spread", {.value = "auto", .range = {-360, 360}, .unit = "°"},
            "How far the hue turns from the accent to the rim: 85 for the usual accent, and less for yours."),
        param<&P::chromatic_drift>("chromatic_drift", {.value = 0, .range = {-120, 120}, .unit = "°/s"},
                                   "How fast the whole palette walks round the hue wheel."),
        param<&P::core_colour>("core_colour", {.value = "auto"}, "The glyphs at the centre."),
        param<&P::rim_colour>("rim_colour", {.value = "auto"}, "The glyphs in the corners."),
    });

constexpr Preset presets[]{
    {"phosphor",
     "A green terminal in falling rain, with the HUD.",
     {{"accent", "#27e85c"},
      {"ink", "#eaffe6"},
      {"backdrop", "#020803"},
      {"hue_spread", 0},
      {"family", "rain"},
      {"pattern_time", 12},
      {"hud", true}}},
    {"typewriter",
     "Red and blue ribbon on paper, for light backgrounds.",
     {{"backdrop", "#f5f0e4"},
      {"ink", "#17131c"},
      {"accent", "#b01c18"},
      {"core_colour", "#6e0e18"},
      {"rim_colour", "#1b3480"},
      {"brightness", 2},
      {"glow", 0},
      {"letter_fill", 0},
      {"hush", 0.6},
      {"flow", 0.6}}},
    {"prism",
     "A quick kaleidoscope in Chromatic Drift, drawn toward the pointer.",
     {{"accent", "#ff6ec8"},
      {"ink", "#fff4fa"},
      {"backdrop", "#09030e"},
      {"hue_spread", -65},
      {"chromatic_drift", -6},
      {"kaleidoscope", true},
      {"well", true},
      {"flow", 1.8},
      {"family", "spiral"},
      {"brightness", 1.3},
      {"glow", 0.14},
      {"blank_below", 0.16},
      {"heal_time", 0.08},
      {"crossfade", 0.6},
      {"pattern_time", 5}}},
    {"temple",
     "Slow mandalas in gold.",
     {{"accent", "#ffb02e"},
      {"ink", "#fff6df"},
      {"backdrop", "#0b0504"},
      {"hue_spread", -60},
      {"family", "mandala"},
      {"flow", 0.6},
      {"reroll", 0.008},
      {"breath", 0.28}}},
};

Value::Object for_screen(Size size) {
    return {{"max_rows", std::clamp(size.height / least_row_pixels, fewest_rows, most_rows)}};
}

}  // namespace

Size grid_size(const Params& params, float aspect) {
    const float columns_per_row = aspect / params.cell_aspect;
    const auto wanted = static_cast<int>(std::lround(std::sqrt(static_cast<float>(params.cells) / columns_per_row)));
    const int rows = std::clamp(wanted, 2, params.max_rows.value_or(most_rows));
    return {std::clamp(static_cast<int>(static_cast<float>(rows) * columns_per_row), 2, most_rows), rows};
}

Vec2 centre_of(const Params& params, const Context& context) {
    const Vec2 centre{params.centre_x, params.centre_y};
    return context.titles && centre == Vec2{0.5F, 0.5F} ? params.box.centre() : centre;
}

float pattern_radius(float aspect) { return std::max(0.5F * std::min(aspect, 1.0F), 0.375F * std::sqrt(aspect)); }

EffectInfo info() {
    return {
        .name = "vortex",
        .summary = "Ten thousand characters flow through turning patterns, and words surface among them.",
        .font = "Recursive Mono",
        .font_weight = 600,
        .sample = {{"CHURN", "every letter here was somewhere else a moment ago", "HOLD STILL",
                    "the shape stays, and all that makes it leaves"},
                   {}},
        .params = table,
        .presets = presets,
        .readings = {{"pattern", "The name of the pattern that is running, or fading in."},
                     {"ripples", "How many are spreading, 0 to 6."},
                     {"cells", "How many characters fill the frame."}},
        .actions = {next_action, pattern_action, kaleidoscope_action, well_action, wake_action, up_action, down_action,
                    left_action, right_action, b_action, a_action},
        .signals = {{"achievement", "The visitor has done something notable. It has a name, and comes once."},
                    {"accent", "The accent as it now is, as #rrggbb: at the start, and as it drifts."}},
        .seen_on_background = {"ink", "accent", "core_colour", "rim_colour", "glow"},
        .shades_of_accent = {"core_colour", "rim_colour"},
        .for_screen = for_screen,
        .create = create,
    };
}

}  // namespace wm::vortex
