// Every number of Dissolution that a user may change. Lengths and forces are for a usual word, and follow its size.
#pragma once

#include "core/limits.hpp"
#include "effects/effect.hpp"

namespace wm::dissolution {

struct Params : Effect {
    Params()
        : Effect({.box = "0.15,0.31,0.7,0.44",
                  .line_height = 1.05,
                  .ink = "#c7d9d9",
                  .ink_doc = "Particles at rest, and the caption.",
                  .accent = "#ff6b36",
                  .accent_doc = "Warm particles. The peak's colour follows it.",
                  .backdrop = "#07151d"}) {}

    ParamGroup passages_group = group("Passages", OnChange::layout);
    int particles = param(particles, "particles", {.value = 25'000, .range = {100, limits::particles}},
                          "How many particles make up each passage. More are finer, not brighter.");
    std::optional<std::string> finale =
        param(finale, "finale", {.value = "auto"},
              "What forms after the last passage, and stays. Auto joins several passages; empty is none.");
    std::string caption = param(caption, "caption", {.value = "", .change = OnChange::redraw},
                                "A line that fades in under the finale, or under the last passage.");

    ParamGroup forming_group = group("Forming", OnChange::simulation);
    float opening = param(opening, "opening", {.value = 2.5, .range = {0, 30}, .unit = "s", .hurry = -1},
                          "Time for the first cloud to condense. At zero the word is there from the start.");
    float spring = param(spring, "spring", {.value = 30, .range = {0, 400}, .unit = "/s²", .hurry = 2},
                         "How hard a cold particle is pulled back to its place in the letter.");
    float cold_drag = param(cold_drag, "cold_drag", {.value = 9.5, .range = {0, 60}, .unit = "/s", .hurry = 1},
                            "Damping of cold particles. Under twice the root of the spring, they overshoot.");
    float breath = param(breath, "breath", {.value = 0.0012, .range = {0, 0.05}, .unit = "heights"},
                         "How far the particles of a word at rest sway.");

    ParamGroup heat_group = group("Heat", OnChange::simulation);
    float heat_radius = param(heat_radius, "heat_radius", {.value = 0.18, .range = {0.01, 1}, .unit = "heights"},
                              "Reach of the pointer's heat: twice its sigma.");
    float heat_rate = param(heat_rate, "heat_rate", {.value = 5, .range = {0, 50}, .unit = "/s", .hurry = 1},
                            "Heat that the pointer adds at its centre.");
    float heat_limit =
        param(heat_limit, "heat_limit", {.value = 1.5, .range = {0.1, 10}}, "The most heat that a particle can hold.");
    float cooling = param(cooling, "cooling", {.value = 0.35, .range = {0.01, 10}, .unit = "/s", .hurry = 1},
                          "Heat is lost at this rate, times one plus the heat.");
    float release =
        param(release, "release", {.value = 0.2, .range = {0.01, 2}}, "Heat above which the spring lets go.");
    float burn_time = param(burn_time, "burn_time", {.value = 0.6, .range = {0.02, 2}, .unit = "s", .hurry = -1},
                            "Time for a hot letter to burn through, from its edges inward.");

    ParamGroup plume_group = group("Plume", OnChange::simulation);
    float buoyancy = param(buoyancy, "buoyancy", {.value = 1.2, .range = {-10, 10}, .unit = "heights/s²"},
                           "Lift for each unit of heat.");
    float hot_drag =
        param(hot_drag, "hot_drag", {.value = 0.9, .range = {0, 60}, .unit = "/s"}, "Damping of hot particles.");
    float turbulence = param(turbulence, "turbulence", {.value = 0.25, .range = {0, 10}, .unit = "heights/s²"},
                             "Push of the curl noise for each unit of heat.");
    float turbulence_scale =
        param(turbulence_scale, "turbulence_scale", {.value = 3.5, .range = {0.2, 20}, .unit = "/height"},
              "How fine its eddies are, and the threads' coils.");
    float gathering = param(gathering, "gathering", {.value = 1, .range = {0, 1}},
                            "How firmly hot particles are drawn into threads. At zero they fly free.");
    float thread_spacing =
        param(thread_spacing, "thread_spacing", {.value = 0.085, .range = {0.01, 0.5}, .unit = "heights"},
              "The distance from one bundle of threads to the next.");
    float coil = param(coil, "coil", {.value = 0.2, .range = {0, 0.6}, .unit = "heights"},
                       "How far threads wind from side to side.");
    float rise = param(rise, "rise", {.value = 0.09, .range = {-1, 1}, .unit = "heights/s"},
                       "Speed along the threads; below zero they pour downward.");
    float wind = param(wind, "wind", {.value = 0, .range = {-1, 1}, .unit = "heights/s"},
                       "A draught to the right. A title's entrance comes from the other side.");
    float thread_density =
        param(thread_density, "thread_density", {.value = 1, .range = {0, 4}},
              "How many threads the letters unravel into. More are finer, and at zero there is only dust.");
    float loose = param(loose, "loose", {.value = 0.3, .range = {0, 1}},
                        "The share of particles that drift between the threads.");

    ParamGroup moving_on_group = group("Moving on", OnChange::simulation);
    float dissolved_share = param(dissolved_share, "dissolved_share", {.value = 0.6, .range = {0.05, 1}},
                                  "The share that must be displaced before the next passage forms.");
    float displaced_distance =
        param(displaced_distance, "displaced_distance", {.value = 0.015, .range = {0.001, 0.5}, .unit = "heights"},
              "How far from home a particle counts as displaced.");

    ParamGroup look_group = group("Look", OnChange::redraw);
    float metal = param(metal, "metal", {.value = 0, .range = {0, 1}},
                        "From letters of fine, glinting grains to bevelled metal that the embers light.");
    float wisps = param(wisps, "wisps", {.value = 1, .range = {0, 4}}, "How many threads stream from a word at rest.");
    std::optional<float> smoulder =
        param(smoulder, "smoulder", {.value = "auto", .range = {0, 1}},
              "How warm those wisps are. By default they glow in a title, and are otherwise cold.");
    float sparks = param(sparks, "sparks", {.value = 1, .range = {0, 8}}, "How many loose particles burn brightly.");
    float defocus = param(defocus, "defocus", {.value = 0.3, .range = {0, 2}},
                          "How far the nearest and the farthest threads and sparks are out of focus.");
    float particle_size = param(particle_size, "particle_size", {.value = 1, .range = {0.2, 6}},
                                "Size of a particle, against the space that it has in the word.");
    float hot_growth = param(hot_growth, "hot_growth", {.value = 0.3, .range = {-0.9, 4}},
                             "How much larger the hottest particles are.");
    float settled_alpha =
        param(settled_alpha, "settled_alpha", {.value = 0.9, .range = {0, 1}, .label = "Settled opacity"},
              "The opacity of a particle that is in its place in the letter.");
    float displaced_alpha =
        param(displaced_alpha, "displaced_alpha", {.value = 0.45, .range = {0, 1}, .label = "Displaced opacity"},
              "The opacity of a particle that has left its place.");
    float hot_alpha = param(hot_alpha, "hot_alpha", {.value = 0.3, .range = {0, 1}, .label = "Hot opacity"},
                            "The share of their opacity that the hottest particles keep.");
    std::optional<Colour> peak_colour =
        param(peak_colour, "peak_colour", {.value = "auto"}, "The hottest particles: gold.");
    std::optional<Colour> cool_colour = param(cool_colour, "cool_colour", {.value = "auto"},
                                              "Ash, smoke, haze and cold threads. Auto follows the ink.");
    float glare =
        param(glare, "glare", {.value = 0.75, .range = {0, 1}}, "How far crowded particles burn toward white.");
    float glow = param(glow, "glow", {.value = 1, .range = {0, 4}}, "Light that particles shed round them.");
    float smoke = param(smoke, "smoke", {.value = 1, .range = {0, 4}, .change = OnChange::simulation},
                        "How much smoke hot particles leave in the air.");
    float haze = param(haze, "haze", {.value = 0, .range = {0, 3}},
                       "Strength of the backdrop's clouds, which the embers light.");
};

}  // namespace wm::dissolution
