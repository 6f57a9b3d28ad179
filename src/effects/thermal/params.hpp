// Every number of Thermal that a user may change. Heat runs from 0 at ambient to 1 at white.
#pragma once

#include "effects/effect.hpp"

namespace wm::thermal {

struct Params : Effect {
    Params()
        : Effect({.box = "0.1,0.24,0.8,0.52",
                  .line_height = 1.04,
                  .tracking = 0.01,
                  .ink = "#efe6d6",
                  .ink_doc = "The HUD's text, and the letters as far as `tint` says. The top of the ramp follows it.",
                  .accent = "#ff5a2c",
                  .accent_doc = "The middle of the ramp, and the HUD's marks. The other stops follow it.",
                  .backdrop = "#07061a"}) {}

    ParamGroup plate_group = group("Plate", OnChange::simulation);
    float half_life =
        param(half_life, "half_life", {.value = 1.4, .range = {0.05, 60}, .unit = "s", .label = "Half‑life"},
              "Time for an untouched plate to lose half its warmth.");
    float diffusivity = param(diffusivity, "diffusivity", {.value = 6e-4, .range = {0, 0.01}, .unit = "heights²/s"},
                              "How fast warmth spreads. It follows the text's size.");
    float unevenness = param(unevenness, "unevenness", {.value = 0.7, .range = {0, 1}},
                             "How much the plate differs from place to place in conducting and taking up heat.");
    float updraught = param(updraught, "updraught", {.value = 0, .range = {0, 1}, .unit = "heights/s"},
                            "Speed at which swirling air carries the heat upward.");

    ParamGroup surface_group = group("Surface", OnChange::simulation);
    float brushing = param(brushing, "brushing", {.value = 1, .range = {0, 2}},
                           "How strongly the metal is brushed. Heat runs farther along the lines than across them.");
    float weathering = param(weathering, "weathering", {.value = 0.35, .range = {0, 2}, .change = OnChange::redraw},
                             "Scratches and stains on the plate, and flakes of scale on the letters.");
    float plating = param(plating, "plating", {.value = 0, .range = {0, 1}},
                          "How much its own backdrop shows as riveted sheets, whose seams hold heat back.");
    float depth = param(depth, "depth", {.value = 0, .range = {0, 0.4}, .unit = "em"},
                        "How far the letters stand out from the plate.");
    float tilt = param(tilt, "tilt", {.value = 0, .range = {-25, 25}, .unit = "°"},
                       "How far the plate is turned from the camera. Above zero, its left side is the nearer.");

    ParamGroup air_group = group("Air", OnChange::simulation);
    float shimmer = param(shimmer, "shimmer", {.value = 1, .range = {0, 2}, .change = OnChange::redraw},
                          "Wisps of warm air that waver just above the heat.");
    float plumes = param(plumes, "plumes", {.value = 0, .range = {0, 3}},
                         "How strongly the camera sees the air that rises from hot metal and rolls up.");
    float sparks = param(sparks, "sparks", {.value = 0, .range = {0, 8}}, "How many sparks that air carries up.");

    ParamGroup pointer_group = group("Pointer", OnChange::simulation);
    float heat_rate = param(heat_rate, "heat_rate", {.value = 3.2, .range = {0, 30}, .unit = "/s", .hurry = 1},
                            "Heat that the pointer adds at its centre; 1 is white.");
    float heat_radius = param(heat_radius, "heat_radius",
                              {.value = 0.085, .range = {0.01, 0.5}, .unit = "heights", .change = OnChange::layout},
                              "Sigma of the pointer's warmth. It follows the text's size.");
    float heat_limit = param(heat_limit, "heat_limit", {.value = 1.25, .range = {0.1, 3}},
                             "The pointer's own heat, which the plate can approach but not pass.");

    ParamGroup reveal_group = group("Reveal", OnChange::simulation);
    bool intro =
        param(intro, "intro", {.value = true}, "Open with seven seconds of comet, even fill, hold and cooling.");
    float develop_heat = param(develop_heat, "develop_heat", {.value = 0.4, .range = {0.1, 1}, .label = "Fill heat"},
                               "Heat of the even fill that holds a passage legible.");
    float reveal_from =
        param(reveal_from, "reveal_from", {.value = 0.09, .range = {0, 1}}, "Heat at which letters begin to show.");
    float reveal_to =
        param(reveal_to, "reveal_to", {.value = 0.4, .range = {0.01, 1.5}}, "Heat at which letters show fully.");

    ParamGroup letters_group = group("Letters", OnChange::redraw);
    float letter_boost = param(letter_boost, "letter_boost", {.value = 1, .range = {0, 2}},
                               "How far up the ramp letters stand from the plate round them.");
    float glow = param(glow, "glow", {.value = 0.5, .range = {0, 2}},
                       "Warmth that letters and hot places radiate onto the plate.");
    std::optional<float> tint =
        param(tint, "tint", {.value = "auto", .range = {0, 1}},
              "How much of a warm letter is `ink`. By default all, in a title or overlay whose ink is set.");
    std::string hidden_text = param(hidden_text, "hidden_text", {.value = "", .change = OnChange::layout},
                                    "A line that surfaces wherever the pointer rests until the plate is white.");
    float hidden_heat =
        param(hidden_heat, "hidden_heat", {.value = 0.92, .range = {0.1, 2}, .change = OnChange::simulation},
              "Heat at which the hidden line begins to show.");

    ParamGroup ramp_group = group("Colour ramp", OnChange::redraw);
    std::optional<Colour> cool_colour =
        param(cool_colour, "cool_colour", {.value = "auto"}, "The ramp's first stop above the backdrop: indigo.");
    std::optional<Colour> mild_colour =
        param(mild_colour, "mild_colour", {.value = "auto"}, "The ramp's second stop: violet.");
    std::optional<Colour> warm_colour =
        param(warm_colour, "warm_colour", {.value = "auto"}, "The ramp's third stop, below the accent: crimson.");
    std::optional<Colour> hot_colour =
        param(hot_colour, "hot_colour", {.value = "auto"}, "The ramp's stop above the accent: amber.");
    std::optional<Colour> peak_colour =
        param(peak_colour, "peak_colour", {.value = "auto"}, "The top of the ramp: white.");

    ParamGroup camera_group = group("Camera", OnChange::redraw);
    float isotherms =
        param(isotherms, "isotherms", {.value = 0, .range = {0, 1}}, "Strength of the lines of equal heat.");
    float grain = param(grain, "grain", {.value = 0.006, .range = {0, 0.05}}, "Sensor noise, as a share of the ramp.");
    float ambient_celsius = param(ambient_celsius, "ambient_celsius",
                                  {.value = 18, .range = {-273, 10000}, .unit = "°C", .label = "Ambient temperature"},
                                  "What the probe reads on a cold plate.");
    float peak_celsius = param(peak_celsius, "peak_celsius",
                               {.value = 120, .range = {-273, 10000}, .unit = "°C", .label = "Peak temperature"},
                               "What it reads at white heat, which is the top of its scale.");

    // The sensor saturates at white heat, though the plate may be hotter.
    float celsius(float heat) const { return std::lerp(ambient_celsius, peak_celsius, std::clamp(heat, 0.0F, 1.0F)); }
    bool has_air() const { return plumes > 0.0F || sparks > 0.0F; }
};

}  // namespace wm::thermal
