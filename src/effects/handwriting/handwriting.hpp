// Handwriting: a pen writes the words, the ink shines, bleeds and dries, and water washes it away.
#pragma once

#include "effects/effect.hpp"
#include "effects/handwriting/course.hpp"
#include "effects/handwriting/kernels.hpp"
#include "effects/toolkit/surroundings.hpp"

namespace wm::handwriting {

inline constexpr Colour usual_ink = rgb(0x121F5E);
inline constexpr Colour usual_accent = rgb(0x2F6FD0);
inline constexpr float usual_exit = 2.0F;  // seconds

struct Handwriting : Effect {
    Handwriting()
        : Effect({.box = "0.11,0.28,0.74,0.48",
                  .ink = "#121f5e",
                  .ink_doc = "The ink, when it is dry. Over footage or nothing it is white unless given.",
                  .accent = "#2f6fd0",
                  .accent_doc = "The ink where water has thinned it.",
                  .backdrop = "#f7efdd",
                  .stagger = {.share = 0.55F}}) {}

    ParamGroup writing = group("Writing", OnChange::redraw);
    std::optional<bool> pen =
        param(pen, "pen", {.value = "auto"}, "Show the pen. By default it shows on the effect's own paper.");
    float drying = param(drying, "drying", {.value = 3, .range = {0, 8}, .unit = "s"},
                         "How long fresh ink shines. It takes longer where it has pooled.");
    std::optional<float> bleed =
        param(bleed, "bleed", {.value = "auto", .range = {0, 3}},
              "How far ink creeps along the fibres. By default it does so only on the effect's own paper.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How evenly the ink covers. By default it is even on footage, and shaded on paper.");
    ParamGroup water = group("Water", OnChange::simulation);
    float smear =
        param(smear, "smear", {.value = 0.13, .range = {0, 0.6}, .unit = "em"}, "The radius of the wet finger.");
    float wash_amount = param(wash_amount, "wash", {.value = 1, .range = {0, 3}},
                              "How much loose ink shows. At 0, ink that is wetted only fades.");
    float swirl = param(swirl, "swirl", {.value = 1, .range = {0, 3}}, "How much wet ink swirls.");

    struct Baked {
        Field times;
        Field surface;
    };

    Surveyor surveyor{{.side = 1.2F,
                       .above = 1.2F,
                       .below = 1.8F,
                       .cells_to_height = 110.0F,
                       .most_cells = 130'000.0F,
                       .map_fineness = 1.0F}};
    Buffer wash{this};  // the loose dye, the water, and the share of the letters' ink that it has lifted
    State<RecentInput> recent{this};
    Cached<Course> course_;
    Cached<Field> times_;  // the result of map_of() on the grid of `wash`
    Cached<Baked> baked_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Course& course(const Moment& m) const;
    // True until a smear has dried and faded.
    bool is_wet() const { return recent.idle < 9.0F; }
    Baked bake(const Canvas& c, Placement letters) const;
    void draw_pen(const Canvas& c) const;
};

// How far along its course the pen is, from 0 to 1. It is negative in the first 5% of the entrance, while the pen comes
// down to the paper.
float written_by(const Progress& progress);

}  // namespace wm::handwriting
