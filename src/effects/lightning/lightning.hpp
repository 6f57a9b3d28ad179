// Lightning: bolts strike letters of steel into being, arcs crawl over them, and their scars cool.
#pragma once

#include "effects/effect.hpp"
#include "effects/lightning/discharges.hpp"
#include "effects/lightning/kernels.hpp"
#include "effects/toolkit/instances.hpp"

namespace wm::lightning {

inline constexpr Colour usual_ink = rgb(0xD5DEEE);
inline constexpr Colour usual_accent = rgb(0x7F9CFF);

// The bolts that strike during the hold, on a timer or for beats and clicks.
struct Storm {
    std::array<Strike, 4> strikes{};  // the latest first
    int count = 0;
};

struct Lightning : Effect {
    Lightning()
        : Effect({.box = "0.06,0.44,0.88,0.36",
                  .tracking = 0.025,
                  .ink = "#d5deee",
                  .ink_doc = "The metal.",
                  .accent = "#7f9cff",
                  .accent_doc = "Bolts and arcs, and their light.",
                  .backdrop = "#0b0f1c",
                  .stagger = {.by = Stagger::By::letter, .share = 0.62F}}) {}

    ParamGroup weather = group("Storm", OnChange::simulation);
    float strikes = param(strikes, "strikes", {.value = 0.7, .range = {0, 2}, .unit = "/s"},
                          "Bolts that come of themselves during the hold. With music they come on its beats.");
    float cooling = param(cooling, "cooling", {.value = 2, .range = {0.2, 6}, .unit = "s"},
                          "The time in which a scar loses all but 1/e of its heat.");
    ParamGroup lighting = group("Light", OnChange::redraw);
    float arcs = param(arcs, "arcs", {.value = 1, .range = {0, 4}}, "How many crawl along the letters' edges.");
    float sparks = param(sparks, "sparks", {.value = 1, .range = {0, 4}}, "How many fly from a strike.");
    std::optional<Colour> scar_colour =
        param(scar_colour, "scar_colour", {.value = "auto"},
              "Hot metal. Auto is orange beside the usual accent, and otherwise the accent.");
    float glow = param(glow, "glow", {.value = 1, .range = {0, 4}}, "The light on the air and the clouds.");
    float floor =
        param(floor, "floor", {.value = 1, .range = {0, 2}}, "How much wet ground mirrors, on its own backdrop.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How much of the clean letters shows. By default it is as much as they need to be read.");

    struct Prepared {
        Targets letters;
        Field births;
    };

    Surveyor surveyor{{.side = 1.3F, .above = 3.0F, .below = 1.3F, .cells_to_height = 22.0F, .most_cells = 16'000.0F}};
    Buffer heat{this};  // the metal's temperature, where 1 is yellow heat
    State<Storm> storm{this};
    State<RecentInput> recent{this};
    Cached<Prepared> prepared_;
    Cached<std::vector<Bolt>> bolts_;
    Cached<Field> metal_;
    Cached<Field> clouds_;
    mutable std::vector<Line> lines_;
    mutable std::vector<Vec2> course_;
    mutable Instances table_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Prepared& prepared(const Moment& m) const;
    Vec2 target(const Moment& m, std::uint32_t random) const;
    // How small or thin the letters are, and how strong the discharges may be, both from 0 to 1. Small letters and
    // hairlines would be lost among discharges of full strength.
    float smallness_of(const Canvas& c) const;
    float strength_of(const Canvas& c) const;
    // Fills `lines_`. Returns the position (x and y) and the current (z) of the brightest bolt.
    float4 list_discharges(const Canvas& c) const;
    void list_arcs(const Canvas& c) const;
    void list_arcs_to_pointer(const Canvas& c) const;
    Field bake_metal(const Canvas& c, Placement letters) const;
};

}  // namespace wm::lightning
