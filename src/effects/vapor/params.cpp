#include "effects/vapor/params.hpp"

namespace wm::vapor {
namespace {

std::vector<Param> table() {
    using P = Params;
    constexpr Upon layout = Upon::new_layout;
    return with_common_params(
        {.box = {0.08, 0.13, 0.84, 0.66},
         .line_height = 1.12,
         .tracking = 0.02,
         .ink = "#08162e",
         .ink_doc = "The hint and HUD, and the letters as far as `tint` says.",
         .accent = "#ffe4a0",
         .accent_doc = "The lamps outside.",
         .backdrop = "#21242e"},
        {
            param<&P::breath_rate>("breath_rate", {.value = 1.8, .range = {0, 15}, .unit = "/s"},
                                   "Moisture that the breath leaves on bare glass at its centre; 1 is saturated."),
            param<&P::breath_radius>("breath_radius", {.value = 0.17, .range = {0.01, 1}, .unit = "heights"},
                                     "Sigma of the breath. It follows the text's size."),
            param<&P::nucleation>("nucleation", {.value = 4, .range = {1, 10}, .change = layout},
                                  "How many times as much moisture settles on the text."),
            param<&P::half_life>("half_life", {.value = 0.957, .range = {0.05, 60}, .unit = "s"},
                                 "Time for half the moisture to evaporate, outside the breath."),
            param<&P::gravity>("gravity", {.value = 1.2, .range = {0, 10}, .unit = "/s"},
                               "How fast heavy moisture sags, by its square."),
            param<&P::gravity_threshold>("gravity_threshold", {.value = 0.3, .range = {0, 4}},
                                         "Moisture above which it sags, merges and drips."),
            param<&P::coalescence>("coalescence", {.value = 1.5, .range = {0, 10}, .unit = "/s"},
                                   "How fast heavy moisture joins a heavier neighbour."),
            param<&P::fog_delay>("fog_delay", {.value = 8, .range = {0, 3600}, .unit = "s", .automatic = "never"},
                                 "Time without movement before fog rises from the bottom."),
            param<&P::fog_time>("fog_time", {.value = 5, .range = {0.5, 60}, .unit = "s"},
                                "Time for the fog to reach the top."),
            param<&P::drips>("drips", {.value = 2.2, .range = {0, 12}, .unit = "/s"},
                             "The most drops that break loose from wet glass and run."),
            param<&P::drip_speed>("drip_speed", {.value = 0.11, .range = {0.01, 2}, .unit = "heights/s"},
                                  "Their mean speed. It follows the text's size."),
            param<&P::trail_time>("trail_time", {.value = 3.4, .range = {0.1, 30}, .unit = "s"},
                                  "Time for the frost to close over a drip's trail."),
            param<&P::drop_size>("drop_size", {.value = 1, .range = {0.4, 2}, .change = layout},
                                 "Size of the drops, as a multiple of what suits the text."),
            param<&P::merging>("merging", {.value = 0.3, .range = {0, 1}},
                               "How far the drops of a wet letter run together: 0 keeps them apart."),
            param<&P::clearing>("clearing", {.value = 0.6, .range = {0, 1}},
                                "Share of a saturated letter that thaws clear. Thin strokes clear wholly."),
            param<&P::mist>("mist", {.value = 0.62, .range = {0, 1}}, "Strength of the drops off the text."),
            param<&P::refraction>("refraction", {.value = 0.45, .range = {0, 2}, .unit = "heights"},
                                  "How far aside the rim of a drop looks."),
            param<&P::meniscus>("meniscus", {.value = 0.75, .range = {0, 1}}, "Darkness of a drop's rim."),
            param<&P::highlights>("highlights", {.value = 1, .range = {0, 2}},
                                  "Brightness of the two glints on each drop."),
            param<&P::fringe>("fringe", {.value = 0.4, .range = {0, 2}},
                              "Colour fringes where moisture meets dry glass, and in the drops."),
            param<&P::halo>("halo", {.value = 0.55, .range = {0, 1}}, "Milky bloom round the breath."),
            param<&P::tint>("tint", {.value = "auto", .range = {0, 1}},
                            "How much of a letter is `ink` and not the view. By default none, but 0.8 in an overlay."),
            param<&P::frost>("frost", {.value = 0.63, .range = {0, 1}}, "How much of the view the frost hides."),
            param<&P::frost_colour>("frost_colour", {.value = "#dee6f2"}, "The frost's own colour."),
            param<&P::sky_colour>("sky_colour", {.value = "auto"}, "The sky outside. It follows `backdrop`."),
            param<&P::cool_colour>("cool_colour", {.value = "auto"},
                                   "The lamps that are not `accent`. It follows the sky."),
            param<&P::lamps>("lamps", {.value = 64, .range = {0, 256}},
                             "Lamps outside, out of focus. A narrow frame shows fewer."),
            param<&P::lamp_power>("lamp_power", {.value = 1, .range = {0, 4}}, "Their brightness."),
        });
}

std::vector<Preset> presets() {
    return {
        {"morning",
         "White frost before a sunlit garden, for light backgrounds.",
         {{"backdrop", "#27382c"},
          {"sky_colour", "#5c7880"},
          {"accent", "#fff0b0"},
          {"cool_colour", "#c4e8a0"},
          {"ink", "#06301e"},
          {"frost_colour", "#f2f8f2"},
          {"frost", 0.62},
          {"merging", 0.1},
          {"lamps", 70}}},
        {"midnight",
         "A dark window over a city, where only breath catches the light.",
         {{"backdrop", "#06070d"},
          {"sky_colour", "#0e1324"},
          {"accent", "#ffb060"},
          {"cool_colour", "#70b0ff"},
          {"ink", "#e8eefc"},
          {"lamps", 70},
          {"frost_colour", "#78849c"},
          {"frost", 0.2},
          {"halo", 0.08}}},
        {"downpour",
         "Streaming glass: letters run together, drip fast and are slow to dry.",
         {{"backdrop", "#0c2226"},
          {"sky_colour", "#38505a"},
          {"accent", "#ffd27a"},
          {"ink", "#04161a"},
          {"frost_colour", "#c8d8da"},
          {"merging", 1},
          {"clearing", 0.9},
          {"mist", 0.85},
          {"half_life", 2.5},
          {"gravity", 5},
          {"drips", 11},
          {"drip_speed", 0.3},
          {"trail_time", 2}}},
    };
}

}  // namespace

EffectInfo info() {
    return {
        .name = "vapor",
        .summary = "Breath on a cold window condenses into words, which dry away again.",
        .font = "Manrope",
        .font_weight = 600,
        .sample = {{"Come closer", "the glass will tell", "and then forget"}, {}},
        .params = table(),
        .presets = presets(),
        .readings = {{"moisture", "Mean moisture, where 1 is saturated bare glass."},
                     {"fog", "Height of the idle fog, 0 to 1."}},
        .actions = {next_action, breathe_action, fog_action},
        .create = create,
    };
}

}  // namespace wm::vapor
