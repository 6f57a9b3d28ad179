#include "effects/dissolution/params.hpp"

#include "core/limits.hpp"

namespace wm::dissolution {
namespace {

std::vector<Param> table() {
    using P = Params;
    constexpr Upon layout = Upon::new_layout;
    return with_common_params(
        {.box = {0.15, 0.31, 0.7, 0.44},
         .line_height = 1.05,
         .ink = "#c7d9d9",
         .ink_doc = "Particles at rest, and the caption.",
         .accent = "#ff6b36",
         .accent_doc = "Warm particles. The peak's colour follows it.",
         .backdrop = "#0a1a1a"},
        {
            param<&P::particles>("particles", {.value = 25'000, .range = {100, limits::particles}, .change = layout},
                                 "How many make up each passage. More are finer, not brighter."),
            param<&P::finale>(
                "finale", {.value = "auto", .change = layout},
                "What forms after the last passage, and stays. Auto joins several passages; empty is none."),
            param<&P::caption>("caption", {.value = ""},
                               "A line that fades in under the finale, or under the last passage."),
            param<&P::opening>("opening", {.value = 2.5, .range = {0, 30}, .unit = "s"},
                               "Time for the first cloud to condense. At zero the word is there from the start."),
            param<&P::spring>("spring", {.value = 30, .range = {0, 400}, .unit = "/s²"},
                              "Pull of home on a cold particle."),
            param<&P::cold_drag>("cold_drag", {.value = 9.5, .range = {0, 60}, .unit = "/s"},
                                 "Damping of cold particles. Under twice the root of the spring, they overshoot."),
            param<&P::breath>("breath", {.value = 0.0012, .range = {0, 0.05}, .unit = "heights"},
                              "How far a word at rest sways."),
            param<&P::heat_radius>("heat_radius", {.value = 0.18, .range = {0.01, 1}, .unit = "heights"},
                                   "Reach of the pointer's heat: twice its sigma."),
            param<&P::heat_rate>("heat_rate", {.value = 5, .range = {0, 50}, .unit = "/s"},
                                 "Heat that it adds at its centre."),
            param<&P::heat_limit>("heat_limit", {.value = 1.5, .range = {0.1, 10}},
                                  "The most heat that a particle can hold."),
            param<&P::cooling>("cooling", {.value = 0.35, .range = {0.01, 10}, .unit = "/s"},
                               "Heat is lost at this rate, times one plus the heat."),
            param<&P::release>("release", {.value = 0.2, .range = {0.01, 2}}, "Heat above which the spring lets go."),
            param<&P::buoyancy>("buoyancy", {.value = 1.2, .range = {-10, 10}, .unit = "heights/s²"},
                                "Lift for each unit of heat."),
            param<&P::hot_drag>("hot_drag", {.value = 0.9, .range = {0, 60}, .unit = "/s"},
                                "Damping of hot particles."),
            param<&P::turbulence>("turbulence", {.value = 0.25, .range = {0, 10}, .unit = "heights/s²"},
                                  "Push of the curl noise for each unit of heat."),
            param<&P::turbulence_scale>("turbulence_scale", {.value = 3.5, .range = {0.2, 20}, .unit = "/height"},
                                        "How fine its eddies are, and the threads' coils."),
            param<&P::gathering>("gathering", {.value = 1, .range = {0, 1}},
                                 "How firmly hot particles are drawn into threads. At zero they fly free."),
            param<&P::thread_spacing>("thread_spacing", {.value = 0.085, .range = {0.01, 0.5}, .unit = "heights"},
                                      "From one thread to the next."),
            param<&P::coil>("coil", {.value = 0.2, .range = {0, 0.6}, .unit = "heights"},
                            "How far threads wind from side to side."),
            param<&P::rise>("rise", {.value = 0.09, .range = {-1, 1}, .unit = "heights/s"},
                            "Speed along the threads; below zero they pour downward."),
            param<&P::loose>("loose", {.value = 0.3, .range = {0, 1}},
                             "The share of particles that drift between the threads."),
            param<&P::dissolved_share>("dissolved_share", {.value = 0.6, .range = {0.05, 1}},
                                       "The share that must be displaced before the next passage forms."),
            param<&P::displaced_distance>("displaced_distance",
                                          {.value = 0.015, .range = {0.001, 0.5}, .unit = "heights"},
                                          "How far from home a particle counts as displaced."),
            param<&P::particle_size>("particle_size", {.value = 1, .range = {0.2, 6}},
                                     "Size of a particle, against the space that it has in the word."),
            param<&P::hot_growth>("hot_growth", {.value = 0.3, .range = {-0.9, 4}}, "How much larger the hottest are."),
            param<&P::settled_alpha>("settled_alpha", {.value = 0.9, .range = {0, 1}},
                                     "Strength of a particle at home."),
            param<&P::displaced_alpha>("displaced_alpha", {.value = 0.45, .range = {0, 1}}, "Strength away from home."),
            param<&P::hot_alpha>("hot_alpha", {.value = 0.3, .range = {0, 1}},
                                 "The share of that strength left to the hottest."),
            param<&P::peak_colour>("peak_colour", {.value = "auto"}, "The hottest particles: gold."),
            param<&P::glare>("glare", {.value = 0.6, .range = {0, 1}},
                             "How far crowded particles burn toward white. Use zero on a light background."),
            param<&P::glow>("glow", {.value = 1, .range = {0, 4}}, "Light that particles shed round them."),
            param<&P::smoke>("smoke", {.value = 1, .range = {0, 4}}, "Haze that hot particles leave in the air."),
        });
}

std::vector<Preset> presets() {
    return {
        {"ink",
         "Indigo ink that bleeds crimson on paper, for light backgrounds.",
         {{"backdrop", "#f4efe4"},
          {"ink", "#131b33"},
          {"accent", "#b3183a"},
          {"peak_colour", "#e2461c"},
          {"glare", 0},
          {"glow", 0.15},
          {"smoke", 0.8},
          {"particle_size", 1.15}}},
        {"sparks",
         "No threads: particles burst upward as free sparks, and spring back.",
         {{"backdrop", "#120a08"},
          {"ink", "#f3e2cc"},
          {"accent", "#ff4a14"},
          {"gathering", 0},
          {"buoyancy", 0.55},
          {"turbulence", 0.9},
          {"turbulence_scale", 7},
          {"hot_drag", 2},
          {"cooling", 0.45},
          {"displaced_alpha", 0.8},
          {"hot_alpha", 0.9},
          {"cold_drag", 8},
          {"smoke", 0.5}}},
        {"aurora",
         "Fine, close curtains of green and violet.",
         {{"backdrop", "#070a1c"},
          {"ink", "#d9dcff"},
          {"accent", "#9a5cff"},
          {"peak_colour", "#2cffb8"},
          {"thread_spacing", 0.028},
          {"coil", 0.13},
          {"turbulence_scale", 2.2},
          {"rise", 0.12},
          {"loose", 0.15},
          {"smoke", 1.5}}},
        {"melt",
         "Molten gold that pours downward.",
         {{"backdrop", "#140d06"},
          {"ink", "#f0cf86"},
          {"accent", "#ff8a1e"},
          {"box", Value::Array{0.15, 0.24, 0.7, 0.38}},
          {"rise", -0.13},
          {"buoyancy", -1.2},
          {"coil", 0.04},
          {"thread_spacing", 0.05},
          {"loose", 0.06},
          {"smoke", 0.3}}},
    };
}

Value::Object for_screen(Size size) { return {{"particles", size.width < 600 ? 12'000 : 25'000}}; }

}  // namespace

EffectInfo info() {
    return {
        .name = "dissolution",
        .summary = "Words made of particles rise away in coiling threads, and fall back as the next.",
        .font = "Recursive",
        .font_weight = 700,
        .sample = {{"NOTHING", "SAID", "IS LOST"}, {{"caption", "It only changes shape"}}},
        .params = table(),
        .presets = presets(),
        .readings = {{"particles", "How many there are."}, {"displaced", "The share that is away from home, 0 to 1."}},
        .actions = {next_action},
        .signals = {{"finale", "The finale has begun to form."}},
        .for_screen = for_screen,
        .create = create,
    };
}

}  // namespace wm::dissolution
