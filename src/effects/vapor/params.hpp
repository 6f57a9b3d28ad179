// Every number of Vapor that a user may change. Moisture runs from 0 on dry glass to 1 where bare glass is saturated.
#pragma once

#include "effects/effect.hpp"

namespace wm::vapor {

inline constexpr int most_cars = 12;

struct Params : Effect {
    Params()
        : Effect({.box = "0.08,0.13,0.84,0.66",
                  .line_height = 1.12,
                  .tracking = 0.02,
                  .ink = "#08162e",
                  .ink_doc = "The hint and HUD, and the letters as far as `tint` says.",
                  .accent = "#ffc878",
                  .accent_doc = "The lamps outside.",
                  .backdrop = "#21242e",
                  .stagger = {.order = Stagger::Order::centre}}) {}

    ParamGroup breath_group = group("Breath", OnChange::simulation);
    float breath_rate = param(breath_rate, "breath_rate", {.value = 1.8, .range = {0, 15}, .unit = "/s", .hurry = 1},
                              "Moisture that the breath leaves on bare glass at its centre; 1 is saturated.");
    float breath_radius = param(breath_radius, "breath_radius", {.value = 0.17, .range = {0.01, 1}, .unit = "heights"},
                                "Sigma of the breath. It follows the text's size.");
    float nucleation = param(nucleation, "nucleation", {.value = 4, .range = {1, 10}},
                             "How many times as much moisture settles on the text.");
    float half_life = param(half_life, "half_life",
                            {.value = 0.957, .range = {0.05, 60}, .unit = "s", .hurry = -1, .label = "Half‑life"},
                            "Time for half the moisture to evaporate, outside the breath.");
    float gravity = param(gravity, "gravity", {.value = 1.2, .range = {0, 10}, .unit = "/s"},
                          "How fast heavy moisture sags, by its square.");
    float gravity_threshold = param(gravity_threshold, "gravity_threshold", {.value = 0.3, .range = {0, 4}},
                                    "Moisture above which it sags, merges and drips.");
    float coalescence = param(coalescence, "coalescence", {.value = 1.5, .range = {0, 10}, .unit = "/s"},
                              "How fast heavy moisture joins a heavier neighbour.");

    ParamGroup fog_group = group("Fog", OnChange::simulation);
    std::optional<float> fog_delay =
        param(fog_delay, "fog_delay", {.value = 8, .range = {0, 3600}, .unit = "s", .automatic = "never"},
              "Time without movement before fog rises from the bottom.");
    float fog_time = param(fog_time, "fog_time", {.value = 5, .range = {0.5, 60}, .unit = "s"},
                           "Time for the fog to reach the top.");

    ParamGroup drip_group = group("Drips", OnChange::simulation);
    float drips = param(drips, "drips", {.value = 2.2, .range = {0, 12}, .unit = "/s"},
                        "The most drops that break loose from wet glass and run.");
    float drip_speed = param(drip_speed, "drip_speed", {.value = 0.11, .range = {0.01, 2}, .unit = "heights/s"},
                             "The usual speed of drips. It follows the text's size.");
    float trail_time = param(trail_time, "trail_time", {.value = 3.4, .range = {0.1, 30}, .unit = "s"},
                             "Time for the frost to close over a drip's trail.");
    float rain = param(rain, "rain", {.value = 0, .range = {0, 2}},
                       "Rain that lies on the whole pane, and runs down it. An overlay has none.");

    ParamGroup drop_group = group("Drops", OnChange::redraw);
    float drop_size = param(drop_size, "drop_size", {.value = 1, .range = {0.4, 2}, .change = OnChange::simulation},
                            "Size of the drops, as a multiple of what suits the text.");
    float merging = param(merging, "merging", {.value = 0.85, .range = {0, 1}},
                          "How far the drops of a wet letter run together: 0 keeps them apart, and 1 makes one pool.");
    float plumpness = param(plumpness, "plumpness", {.value = 0.5, .range = {0, 1}},
                            "How far that pool swells. At 0 it is flat and shows the view, and at 1 it is a lens.");
    float glow = param(glow, "glow", {.value = 0, .range = {0, 2}},
                       "Lamplight that the water gathers, and sheds on the mist. With none the letters are dark.");
    float clearing = param(clearing, "clearing", {.value = 0.6, .range = {0, 1}},
                           "Share of the frost between a wet letter's drops that thaws. Thin strokes clear wholly.");
    float mist = param(mist, "mist", {.value = 0.62, .range = {0, 1}}, "Strength of the drops off the text.");
    float refraction = param(refraction, "refraction", {.value = 0.45, .range = {0, 2}, .unit = "heights"},
                             "How strongly the rim of a drop bends the view.");
    float meniscus = param(meniscus, "meniscus", {.value = 0.75, .range = {0, 1}}, "Darkness of a drop's rim.");
    float highlights =
        param(highlights, "highlights", {.value = 1, .range = {0, 2}}, "Brightness of the two glints on each drop.");
    float fringe = param(fringe, "fringe", {.value = 0.4, .range = {0, 2}},
                         "Colour fringes where moisture meets dry glass, and in the drops.");
    float halo = param(halo, "halo", {.value = 0.55, .range = {0, 1}}, "Steam that curls round the breath.");
    std::optional<float> tint =
        param(tint, "tint", {.value = "auto", .range = {0, 1}},
              "How much of a letter is `ink` and not the view. By default none, but most in an overlay.");

    ParamGroup view_group = group("Frost and view", OnChange::redraw);
    float frost = param(frost, "frost", {.value = 0.63, .range = {0, 1}}, "How much of the view the frost hides.");
    Colour frost_colour = param(frost_colour, "frost_colour", {.value = "#dee6f2"}, "The frost's own colour.");
    float backlight =
        param(backlight, "backlight", {.value = 0, .range = {0, 2}},
              "Light of `cool_colour` from outside, which the mist catches where it has been breathed on.");
    std::optional<Colour> sky_colour =
        param(sky_colour, "sky_colour", {.value = "auto"}, "The sky outside. It follows `backdrop`.");
    std::optional<Colour> cool_colour =
        param(cool_colour, "cool_colour", {.value = "auto"}, "The cool lamps. It follows the sky.");
    std::optional<Colour> second_colour = param(second_colour, "second_colour", {.value = "auto"},
                                                "The afterglow, signs and tail lights. It follows `accent`.");
    float skyline =
        param(skyline, "skyline", {.value = 1, .range = {0, 2}}, "Height of the towers. At 0 there are none.");
    float defocus = param(defocus, "defocus", {.value = 0.5, .range = {0, 2}},
                          "How far out of focus the view is. Water brings it back into focus.");
    int lamps =
        param(lamps, "lamps", {.value = 64, .range = {0, 256}}, "Lamps in the street. A narrow frame shows fewer.");
    float lamp_power = param(lamp_power, "lamp_power", {.value = 1, .range = {0, 4}, .label = "Lamp brightness"},
                             "The brightness of the lamps.");
    int traffic = param(traffic, "traffic", {.value = 0, .range = {0, most_cars}},
                        "Cars that drive along that street. Thick frost hides them.");
};

// The defaults of `ink` and `backdrop`. The sky's colour shifts as `backdrop` departs from its default.
inline constexpr Colour usual_ink = rgb(0x08162E);
inline constexpr Colour usual_backdrop = rgb(0x21242E);

// A stream for each use of random numbers.
enum Stream : std::uint32_t {
    bead_stream,
    drip_stream,
    air_stream,
    street_stream,
    frost_stream,
    rain_stream,
    pool_stream,
    traffic_stream
};

}  // namespace wm::vapor
