// Frost: crystals grow over letters of ice and out of them, glint, and melt.
#pragma once

#include "effects/effect.hpp"
#include "effects/frost/growth.hpp"
#include "effects/frost/kernels.hpp"
#include "effects/toolkit/instances.hpp"

namespace wm::frost {

inline constexpr Colour usual_ink = rgb(0xEAF7FF);

struct Frost : Effect {
    Frost()
        : Effect({.box = "0.12,0.3,0.76,0.38",
                  .tracking = 0.03,
                  .ink = "#eaf7ff",
                  .ink_doc = "Frost where it catches the light.",
                  .accent = "#4fa6e8",
                  .accent_doc = "Clear ice, and frost in shadow.",
                  .backdrop = "#020812",
                  .stagger = {.share = 0.45F}}) {}

    ParamGroup ice = group("Ice", OnChange::simulation);
    float spread = param(spread, "spread", {.value = 0.7, .range = {0, 1.2}, .unit = "em"},
                         "How far crystals grow out of the letters.");
    float curl = param(curl, "curl", {.value = 0.7, .range = {0, 1}},
                       "From straight crystals that branch at 60° to the curved feathers of a window.");
    float icicles = param(icicles, "icicles", {.value = 0, .range = {0, 2}},
                          "How long the icicles are. At 1 the longest are about half a letter.");
    ParamGroup thawing = group("Thaw", OnChange::simulation);
    float warmth = param(warmth, "warmth", {.value = 0.22, .range = {0, 1}, .unit = "em"},
                         "The radius within which the pointer melts the frost.");
    float refreeze = param(refreeze, "refreeze", {.value = 1.6, .range = {0.2, 10}, .unit = "s"},
                           "How long what has just melted takes to freeze.");
    ParamGroup light = group("Light", OnChange::redraw);
    float glints = param(glints, "glints", {.value = 1, .range = {0, 4}}, "How brightly crystals sparkle.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How much of the clean letters shows. By default it is as much as they need to be read.");

    // Grown is made once for a text, and holds its crystals and the starting points of its beads of water. Baked holds
    // the pictures of the crystals and the letters, for one size of frame.
    struct Grown {
        Crystals crystals;
        Field bead_homes;
    };
    struct Baked {
        Field near;
        Field far;
        Field letters;
        Field star;
        Instances glints;
    };

    Surveyor surveyor{{.side = 1.9F,
                       .above = 1.9F,
                       .below = 1.9F,
                       .cells_to_height = 26.0F,
                       .most_cells = 14'000.0F,
                       .map_fineness = 4.0F}};
    Buffer heat{this};   // the heat above that of the cold air, where 1 is what it takes to melt the frost
    Buffer beads{this};  // for each bead of water: how far it has run in letter heights, its speed and its volume
    State<RecentInput> recent{this};
    Cached<Grown> grown_;
    Cached<Baked> baked_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Grown& grown(const Moment& m) const;
    Baked bake(const Canvas& c) const;
    // True until everything has frozen again and the beads of water have gone.
    bool is_wet() const { return recent.idle < 4.0F * refreeze + 4.0F; }
    float melted(const Moment& m) const;
};

}  // namespace wm::frost
