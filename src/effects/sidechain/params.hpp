// Every number of Sidechain that a user may change.
#pragma once

#include "effects/effect.hpp"

namespace wm::sidechain {

// The defaults of `tracking`, `ink` and `accent`. The cool colour is blue only while the accent has its usual hue.
inline constexpr float usual_tracking = 0.2F;
inline constexpr Colour usual_ink = rgb(0xF6F3FF);
inline constexpr Colour usual_accent = rgb(0xFF4A38);

inline constexpr Action start_action{"start", "Enter", "Leave the title card."};
inline constexpr Action kick_action{"kick", "k", "Fire the heavier kick, as a click does."};

struct Params : Effect {
    Params()
        : Effect({.box = "0.1,0.22,0.8,0.54",
                  .line_height = 1.3,
                  .tracking = 0.2,
                  .ink = "#f6f3ff",
                  .ink_doc = "The letters' faces.",
                  .accent = "#ff4a38",
                  .accent_doc =
                      "The warm side of the fourth dimension, and compressed springs. The cool colour follows it.",
                  .backdrop = "#07070f",
                  .stagger = {.by = Stagger::By::letter, .share = 0.55F}}) {}

    ParamGroup timing_group = group("Beat and timing", OnChange::simulation);
    float bpm = param(bpm, "bpm", {.value = 118, .range = {0, 180}, .unit = "/min", .label = "Tempo"},
                      "Tempo of the automatic kick; 0 for none.");
    int beats_per_passage = param(beats_per_passage, "beats_per_passage", {.value = 12, .range = {1, 1024}},
                                  "Beats before the next passage. Clicks do not count.");
    bool wait = param(wait, "wait", {.value = false}, "Hold the title card until a click or the start action.");
    std::optional<float> opening =
        param(opening, "opening", {.value = "auto", .range = {0, 60}, .unit = "s"},
              "How long the title card's solid type stays; by default 0.8 s, or more with a caption.");
    std::optional<float> reading_time =
        param(reading_time, "reading_time", {.value = "auto", .range = {1, 600}, .unit = "s"},
              "How long a new passage stays calm before it swings and folds in full; by default, time to read it.");
    std::string caption = param(caption, "caption", {.value = ""}, "A line under the title card.");

    ParamGroup chain_group = group("Chain", OnChange::simulation);
    float kick_depth = param(kick_depth, "kick_depth", {.value = 0.55, .range = {0.02, 1.5}, .unit = "em"},
                             "About how far a kick drives the first letter.");
    float kick_release = param(kick_release, "kick_release", {.value = 0.17, .range = {0.1, 2}, .unit = "s"},
                               "The time constant with which the first letter returns after a kick.");
    float click_strength = param(click_strength, "click_strength", {.value = 1.6, .range = {0.1, 3}},
                                 "A click's kick, in automatic kicks.");
    float travel_time = param(travel_time, "travel_time", {.value = 0.32, .range = {0.15, 1}, .unit = "s"},
                              "Time for a wave to cross nine letters, which sets the springs' tension.");
    float drape = param(drape, "drape", {.value = 0.005, .range = {0, 0.2}},
                        "Gravity, as the share of its length by which a chain sags.");
    float damping = param(damping, "damping", {.value = 0.907, .range = {0, 5}, .unit = "/s"},
                          "Rate at which a link loses its speed.");
    float anchor = param(anchor, "anchor", {.value = 10, .range = {2, 60}, .unit = "/s²"},
                         "Stiffness of the weak spring that draws each link to its place in the line.");
    float pointer_push = param(pointer_push, "pointer_push", {.value = 0.6, .range = {-2, 2}, .unit = "em"},
                               "About how far the pointer bends the chain away; below zero it attracts.");
    float pointer_radius = param(pointer_radius, "pointer_radius", {.value = 1.5, .range = {0.3, 10}, .unit = "em"},
                                 "Reach of the pointer's field.");
    float breeze = param(breeze, "breeze", {.value = 0.06, .range = {0, 0.5}, .unit = "em"},
                         "About how far the idle breeze sways the chain.");
    float breeze_after = param(breeze_after, "breeze_after", {.value = 3, .range = {0, 600}, .unit = "s"},
                               "How long the pointer is still before the breeze rises.");

    ParamGroup impact_group = group("Impact", OnChange::redraw);
    float lunge = param(lunge, "lunge", {.value = 0.55, .range = {0, 1}},
                        "The share of a kick that drives letters toward the viewer instead of down.");
    float punch =
        param(punch, "punch", {.value = 0.05, .range = {0, 0.2}}, "How far the camera zooms in on each kick.");
    float sparks =
        param(sparks, "sparks", {.value = 0.8, .range = {0, 4}}, "How many fly from a letter as the wave strikes it.");

    ParamGroup fold_group = group("Fold", OnChange::redraw);
    float first_fold = param(first_fold, "first_fold", {.value = 14, .range = {0, 180}, .unit = "°"},
                             "How far a passage's first letter turns into the fourth dimension between kicks.");
    float last_fold = param(last_fold, "last_fold", {.value = 70, .range = {0, 180}, .unit = "°"},
                            "How far a passage's last letter turns into the fourth dimension.");
    float fold_release = param(fold_release, "fold_release",
                               {.value = 0.1, .range = {0.02, 5}, .unit = "s", .change = OnChange::simulation},
                               "Time constant with which a flattened letter folds again.");
    int slices = param(slices, "slices", {.value = 20, .range = {4, 64}},
                       "How many outlines a folded letter fans out into. Small letters get fewer.");
    float thickness = param(thickness, "thickness", {.value = 0.5, .range = {0, 1}, .unit = "em"},
                            "How far a folded letter reaches into the fourth dimension.");
    float curl = param(curl, "curl", {.value = 0.7, .range = {0, 2}},
                       "How far a folded letter's slices twist; at 0 they stay parallel.");
    float tumble = param(tumble, "tumble", {.value = 0.11, .range = {0, 2}, .unit = "/s"},
                         "Cycles a second in which folded letters sway through the three planes.");
    float perspective = param(perspective, "perspective", {.value = 0.42, .range = {0, 1}, .unit = "/em"},
                              "One over the eye's distance, in both divisions.");

    ParamGroup look_group = group("Particles and light", OnChange::redraw);
    int grid = param(grid, "grid", {.value = 44, .range = {12, 120}, .unit = "/em", .label = "Particle density"},
                     "Particles along an em. Huge letters get more, and small ones fewer.");
    float particle_size = param(particle_size, "particle_size", {.value = 1, .range = {0.3, 2.5}},
                                "The size of each particle at rest. At 1.4 they touch.");
    float depth = param(depth, "depth", {.value = 0, .range = {0, 0.4}, .unit = "em"},
                        "How far the sides of a flattened letter reach. With any, it is bevelled metal.");
    float springs = param(springs, "springs", {.value = 1, .range = {0, 3}}, "Brightness of the springs.");
    std::optional<Colour> cool_colour = param(cool_colour, "cool_colour", {.value = "auto"},
                                              "The cool side of the fourth dimension, and stretched springs: blue.");
    float glow = param(glow, "glow", {.value = 1, .range = {0, 3}}, "Strength of the bloom.");
    float glare = param(glare, "glare", {.value = 0.6, .range = {0, 1}},
                        "How brightly struck letters flash, and crowded lines burn toward white.");
    float rays = param(rays, "rays", {.value = 0, .range = {0, 3}},
                       "Shafts of light from struck letters, on its own dark backdrop.");
    float floor = param(floor, "floor", {.value = 0, .range = {0, 2}},
                        "How much a floor mirrors the letters, on its own dark backdrop.");
    float haze = param(haze, "haze", {.value = 1, .range = {0, 3}}, "Strength of the backdrop's clouds.");
    float grain = param(grain, "grain", {.value = 0.012, .range = {0, 0.1}}, "Film grain.");
    float vignette =
        param(vignette, "vignette", {.value = 0.6, .range = {0, 1}}, "Darkening of the backdrop's corners.");

    ParamGroup sound_group = group("Sound", OnChange::simulation);
    float volume = param(volume, "volume", {.value = 0.7, .range = {0, 1}},
                         "Peak of a click's kick; the automatic one has three quarters of it.");
    float start_pitch = param(start_pitch, "start_pitch", {.value = 150, .range = {20, 2000}, .unit = "Hz"},
                              "Pitch at which a kick begins.");
    float end_pitch =
        param(end_pitch, "end_pitch", {.value = 40, .range = {20, 2000}, .unit = "Hz"}, "Pitch at which a kick rings.");
    float sweep_time = param(sweep_time, "sweep_time", {.value = 0.05, .range = {0.005, 1}, .unit = "s"},
                             "The time in which a kick goes from its start pitch to its end pitch.");
    float burst_time = param(burst_time, "burst_time", {.value = 0.015, .range = {0, 0.2}, .unit = "s"},
                             "Length of the high-passed noise at its start.");
    float ring_time =
        param(ring_time, "ring_time", {.value = 0.25, .range = {0.05, 2}, .unit = "s"}, "Length of an automatic kick.");
    float click_ring_time = param(click_ring_time, "click_ring_time", {.value = 0.5, .range = {0.05, 2}, .unit = "s"},
                                  "Length of the kick that a click fires.");
};

}  // namespace wm::sidechain
