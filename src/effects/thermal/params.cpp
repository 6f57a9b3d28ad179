#include "effects/thermal/params.hpp"

namespace wm::thermal {
namespace {

using P = Params;
constexpr Upon layout = Upon::new_layout;

constexpr auto table = with_common_params(
    {.box = "0.1,0.24,0.8,0.52",
     .line_height = 1.04,
     .tracking = 0.01,
     .ink = "#efe6d6",
     .ink_doc = "The HUD's text, and the letters as far as `tint` says. The top of the ramp follows it.",
     .accent = "#ff5a2c",
     .accent_doc = "The middle of the ramp, and the HUD's marks. The other stops follow it.",
     .backdrop = "#07061a"},
    {
        param<&P::half_life>("half_life", {.value = 1.4, .range = {0.05, 60}, .unit = "s"},
                             "Time for an untouched plate to lose half its warmth."),
        param<&P::diffusivity>("diffusivity", {.value = 6e-4, .range = {0, 0.01}, .unit = "heights²/s"},
                               "How fast warmth spreads. It follows the text's size."),
        param<&P::unevenness>("unevenness", {.value = 0.7, .range = {0, 1}, .change = layout},
                              "How much the plate differs from place to place in conducting and taking up heat."),
        param<&P::updraught>("updraught", {.value = 0, .range = {0, 1}, .unit = "heights/s"},
                             "Speed at which swirling air carries the heat upward."),
        param<&P::heat_rate>("heat_rate", {.value = 3.2, .range = {0, 30}, .unit = "/s"},
                             "Heat that the pointer adds at its centre; 1 is white."),
        param<&P::heat_radius>("heat_radius",
                               {.value = 0.085, .range = {0.01, 0.5}, .unit = "heights", .change = layout},
                               "Sigma of the pointer's warmth. It follows the text's size."),
        param<&P::heat_limit>("heat_limit", {.value = 1.25, .range = {0.1, 3}},
                              "The pointer's own heat, which the plate can approach but not pass."),
        param<&P::intro>("intro", {.value = true}, "Open with seven seconds of comet, even fill, hold and cooling."),
        param<&P::develop_heat>("develop_heat", {.value = 0.4, .range = {0.1, 1}},
                                "Heat of the even fill that holds a passage legible."),
        param<&P::reveal_from>("reveal_from", {.value = 0.09, .range = {0, 1}}, "Heat at which letters begin to show."),
        param<&P::reveal_to>("reveal_to", {.value = 0.4, .range = {0.01, 1.5}}, "Heat at which they show fully."),
        param<&P::letter_boost>("letter_boost", {.value = 1, .range = {0, 2}},
                                "How far up the ramp letters stand from the plate round them."),
        param<&P::glow>("glow", {.value = 0.5, .range = {0, 2}}, "Warmth that letters seem to shed round them."),
        param<&P::tint>("tint", {.value = "auto", .range = {0, 1}},
                        "How much of a warm letter is `ink`. By default all, in a title or overlay whose ink is set."),
        param<&P::hidden_text>("hidden_text", {.value = "", .change = layout},
                               "A line that surfaces wherever the pointer rests until the plate is white."),
        param<&P::hidden_heat>("hidden_heat", {.value = 0.92, .range = {0.1, 2}},
                               "Heat at which the hidden line begins to show."),
        param<&P::cool_colour>("cool_colour", {.value = "auto"}, "The ramp's first stop above the backdrop: indigo."),
        param<&P::mild_colour>("mild_colour", {.value = "auto"}, "Its second: violet."),
        param<&P::warm_colour>("warm_colour", {.value = "auto"}, "Its third, below the accent: crimson."),
        param<&P::hot_colour>("hot_colour", {.value = "auto"}, "Its stop above the accent: amber."),
        param<&P::peak_colour>("peak_colour", {.value = "auto"}, "Its top: white."),
        param<&P::isotherms>("isotherms", {.value = 0, .range = {0, 1}}, "Strength of the lines of equal heat."),
        param<&P::grain>("grain", {.value = 0.006, .range = {0, 0.05}}, "Sensor noise, as a share of the ramp."),
        param<&P::ambient_celsius>("ambient_celsius", {.value = 18, .range = {-273, 10000}, .unit = "°C"},
                                   "What the probe reads on a cold plate."),
        param<&P::peak_celsius>("peak_celsius", {.value = 120, .range = {-273, 10000}, .unit = "°C"},
                                "What it reads at white heat."),
    });

constexpr Preset presets[]{
    {"camera",
     "A thermal camera's screen: the HUD, contours and a noisy sensor.",
     {{"hud", true}, {"isotherms", 0.9}, {"grain", 0.014}}},
    {"paper",
     "Heat-sensitive paper, for light backgrounds: it blushes, then burns to ink.",
     {{"backdrop", "#f6f1e7"},
      {"ink", "#2a1420"},
      {"accent", "#f2643c"},
      {"cool_colour", "#f8e6c0"},
      {"mild_colour", "#fbcf8c"},
      {"warm_colour", "#fa9f62"},
      {"hot_colour", "#8e1538"},
      {"peak_colour", "#1c0c20"},
      {"glow", 0.2},
      {"develop_heat", 0.33}}},
    {"wildfire",
     "Heat tears upward in flames and is soon gone.",
     {{"backdrop", "#0a0403"},
      {"accent", "#f2500c"},
      {"cool_colour", "#2e0606"},
      {"mild_colour", "#690d08"},
      {"warm_colour", "#b82008"},
      {"hot_colour", "#ffa408"},
      {"peak_colour", "#fff9c4"},
      {"updraught", 0.3},
      {"half_life", 0.7},
      {"diffusivity", 1e-4},
      {"heat_rate", 4.5},
      {"isotherms", 0}}},
    {"glacier",
     "Blue ice that holds its warmth, with contours like a chart's.",
     {{"backdrop", "#030a14"},
      {"ink", "#e6f6ff"},
      {"accent", "#17b6d4"},
      {"cool_colour", "#08204a"},
      {"mild_colour", "#0b3f8c"},
      {"warm_colour", "#0c74bc"},
      {"hot_colour", "#9af2e0"},
      {"half_life", 4},
      {"isotherms", 0.8}}},
};

}  // namespace

EffectInfo info() {
    return {
        .name = "thermal",
        .summary = "Words surface on a cold plate wherever it is warmed.",
        .font = "Anton",
        .sample = {{"LEAVE A MARK", "WHILE IT LASTS"}, {{"hidden_text", "thank you for staying"}}},
        .params = table,
        .presets = presets,
        .readings = {{"probe_celsius", "The plate's temperature under the pointer; null with no pointer."},
                     {"heat", "Mean heat above ambient, where 1 is white."},
                     {"peak", "The hottest place's heat."}},
        .actions = {next_action, intro_action, develop_action, cool_action},
        .seen_on_background = {"ink"},  // the warm plate lies behind the rest
        .shades_of_accent = {"cool_colour", "mild_colour", "warm_colour", "hot_colour", "peak_colour"},
        .create = create,
    };
}

}  // namespace wm::thermal
