// Neon: glass tubes strike and warm, hum, light the wall or the footage, and fail.
#pragma once

#include "effects/effect.hpp"
#include "effects/neon/kernels.hpp"
#include "effects/neon/sign.hpp"
#include "effects/toolkit/instances.hpp"
#include "effects/toolkit/surroundings.hpp"

namespace wm::neon {

inline constexpr Colour usual_ink = rgb(0xFFF6F2);
inline constexpr Colour usual_accent = rgb(0xFF2D55);
inline constexpr float warming_time = 0.35F;  // the time constant with which a tube warms and cools, in seconds

enum class Wall : std::uint8_t { brick, concrete, tile };
inline constexpr std::array<std::string_view, 3> wall_names{"brick", "concrete", "tile"};
inline constexpr std::array<std::string_view, 2> path_names{"centre", "outline"};

// What the pointer has done to one glyph's glass.
struct Section {
    float warmth = 1.0F;
    float upset = 0.0F;    // how much the pointer's nearness disturbs the discharge, from 0 to 1
    float off_for = 0.0F;  // seconds until it comes on again
};

// How a section looks at one moment. Each value runs from 0 to about 1.
struct Discharge {
    float level = 0.0F;
    float warmth = 0.0F;  // cold gas conducts along a thin, beaded thread
    float glass = 0.0F;   // how much of the unlit tube shows
};

struct Neon : Effect {
    Neon()
        : Effect({.box = "0.08,0.11,0.84,0.76",

                  .ink = "#fff6f2",
                  .ink_doc = "The hot core of a tube. In a title, a colour given here is that of the whole tube.",
                  .accent = "#ff2d55",
                  .accent_doc = "The gas, and its light.",
                  .backdrop = "#14161f",
                  .stagger = {.by = Stagger::By::letter, .share = 0.55F}}) {}

    ParamGroup glass = group("Tubes", OnChange::redraw);
    std::optional<Path> path = param(path, "path", {.value = "auto", .choices = path_names},
                                     "Where the glass runs. By default a heavy face or a logo is outlined.");
    float thickness = param(thickness, "thickness", {.value = 1, .range = {0.4, 2}}, "The thickness of the tubes.");
    std::optional<Colour> second_colour =
        param(second_colour, "second_colour", {.value = "auto"},
              "The gas in every second line. Auto is blue beside the usual red on the wall, and otherwise the accent.");
    float flicker = param(flicker, "flicker", {.value = 1, .range = {0, 3}}, "How much the tubes hum and falter.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How much of a lit face shows behind the tubes. By default it is as much as they need to be read.");
    ParamGroup room = group("Wall", OnChange::redraw);
    float glow = param(glow, "glow", {.value = 1, .range = {0, 4}}, "The light on the wall or the footage.");
    Wall wall = param(wall, "wall", {.value = "brick", .choices = wall_names}, "What its own backdrop is made of.");
    bool fittings = param(fittings, "fittings", {.value = true}, "Show electrodes and cables on that wall.");

    struct Maps {
        Field tubes;
        Field fittings;
        Field shadows;
    };
    struct Lamp {
        float4 place;  // the node's x, y, radius and span
        float4 gas;    // the gas's red, green and blue, and its brightness
        float4 state;  // the Discharge's warmth and glass, and the x and y offset of the glowing thread in radii
    };
    // The tubes' light on the wall, and the glow in the air round the glass.
    struct Light {
        const Field& irradiance;
        const Field& halo;
    };

    StateList<Section> sections{this};
    State<RecentInput> recent{this};
    Cached<Sign> sign_;
    Cached<Maps> maps_;
    Cached<Field> relief_;
    mutable std::vector<Discharge> discharges_;
    mutable std::vector<Lamp> lamps_;
    mutable Instances table_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Sign& sign(const Moment& m) const;
    Discharge discharge(const Moment& m, std::size_t glyph) const;
    float lit_share(const Moment& m) const;
    void list_lamps(const Canvas& c, Colour gas) const;
    Maps bake(const Canvas& c, Placement letters, Placement coarse) const;
    Field relief(const Context& context, Placement pixels) const;
};

// Blurs the light that the tubes emit into a Light. The blurs assume that a cell of `emitted` is 0.8 tube radii wide,
// and that the tubes stand five radii from the wall. `far_share` weights the widest blurs.
Neon::Light spread(const Workspace& work, const Field& emitted, float far_share);

}  // namespace wm::neon
