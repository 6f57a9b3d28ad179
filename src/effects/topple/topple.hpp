// Topple: solid letters drop into line, rock, are thrown about, and fall.
#pragma once

#include "effects/effect.hpp"
#include "effects/toolkit/bodies/bodies.hpp"
#include "effects/toolkit/solids/cutouts.hpp"
#include "effects/toolkit/solids/solids.hpp"
#include "effects/topple/kernels.hpp"

namespace wm::topple {

inline constexpr Colour usual_accent = rgb(0xF0503C);
inline constexpr float usual_exit = 2.0F;  // seconds

enum class Substance : std::uint8_t { plastic, wood, concrete, jelly };
inline constexpr std::array<std::string_view, 4> substance_names{"plastic", "wood", "concrete", "jelly"};
enum class Leaving : std::uint8_t { fall, heap };
inline constexpr std::array<std::string_view, 2> leaving_names{"fall", "heap"};

// A letter's return to its place in the line, after it has been knocked out of it.
struct Recovery {
    float loose_for = 0.0F;  // seconds since it was last disturbed
    float homing = 0.0F;     // from 0 to 1, while it is lifted back into line
    Body from{};
};

struct Hand {
    int letter = -1;
    Vec2 grip{};         // the place that is held, measured from the letter's centre before it turned
    float since = 1.0F;  // seconds since the pointer took hold or let go
};

struct Topple : Effect {
    Topple()
        : Effect({.box = "0.07,0.32,0.84,0.42",
                  .tracking = 0.035,
                  .ink = unused_ink,
                  .ink_doc = "If you set it, this is the colour of every letter.",
                  .accent = "#f0503c",
                  .accent_doc = "The letters.",
                  .backdrop = "#173a4d",
                  .stagger = {.by = Stagger::By::letter, .share = 0.5F}}) {}

    ParamGroup weight_group = group("Weight", OnChange::simulation);
    float bounce = param(bounce, "bounce", {.value = 0.3, .range = {0, 0.6}},
                         "The share of its speed with which a letter rebounds.");
    float rock = param(rock, "rock", {.value = 1, .range = {0, 4}}, "How much the letters rock in the hold.");
    Leaving leaving = param(leaving, "leaving", {.value = "fall", .choices = leaving_names},
                            "The floor goes from under the letters, or they are first knocked into a heap.");
    ParamGroup look = group("Material", OnChange::redraw);
    Substance material =
        param(material, "material", {.value = "plastic", .choices = substance_names}, "What the letters are made of.");
    float depth =
        param(depth, "depth", {.value = 0.085, .range = {0, 0.3}, .unit = "em"}, "How far their sides reach.");
    std::optional<float> variety = param(variety, "variety", {.value = "auto", .range = {0, 1}},
                                         "How far their hues differ. By default they do only with the usual accent.");

    Surveyor surveyor{{.cells_to_height = 24.0F, .most_cells = 10'000.0F}};
    StateList<Body> bodies{this};
    StateList<Recovery> recoveries{this};
    State<Hand> hand{this};
    State<RecentInput> recent{this};
    Cached<BodyShapes> shapes_;
    Cached<Cutouts> cutouts_;
    mutable std::vector<Posed> poses_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const BodyShapes& shapes(const Moment& m) const;
    // Where a letter is while it is in line, or on its way there in the entrance.
    Body in_line(const Moment& m, std::size_t letter) const;
    void loosen(const Step& s, std::size_t letter);
    void follow_pointer(const Step& s);
    Cutouts bake(const Canvas& c, Colour colour) const;
};

}  // namespace wm::topple
