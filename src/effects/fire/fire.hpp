// Fire: letters that catch, burn and char. Fuel rises from them through a Fluid, and gives light as it is used up.
#pragma once

#include "effects/effect.hpp"
#include "effects/fire/kernels.hpp"
#include "effects/toolkit/fluid/fluid.hpp"

namespace wm::fire {

inline constexpr Colour usual_ink = rgb(0xFFF0DC);

struct Fire : Effect {
    Fire()
        : Effect({.box = "0.12,0.48,0.76,0.38",
                  .tracking = 0.02,
                  .ink = "#fff0dc",
                  .ink_doc = "The letters before they catch, and wherever they are not coal.",
                  .accent = "#ff7218",
                  .accent_doc = "The flames.",
                  .backdrop = "#050303",
                  .stagger = {.share = 0.5F}}) {}

    ParamGroup burning = group("Flames", OnChange::simulation);
    float flame_height = param(flame_height, "flame_height", {.value = 1, .range = {0.1, 2}},
                               "How tall the flames are. At 1 they are about an em.");
    float turbulence =
        param(turbulence, "turbulence", {.value = 1, .range = {0, 3}}, "How much the flames lick and tear.");
    float wind = param(wind, "wind", {.value = 0, .range = {-4, 4}, .unit = "em/s"}, "A draught to the right.");
    float sparks = param(sparks, "sparks", {.value = 1, .range = {0, 8}}, "How many embers fly up.");
    float torch = param(torch, "torch", {.value = 0.1, .range = {0, 1}, .unit = "em"},
                        "The radius of the flame that the pointer carries. At 0 it only stirs the air.");
    ParamGroup light = group("Light", OnChange::redraw);
    float brightness =
        param(brightness, "brightness", {.value = 1, .range = {0.1, 4}}, "The brightness of the flames.");
    float glow = param(glow, "glow", {.value = 1, .range = {0, 4}},
                       "The light that the flames cast on the air and the soot above them.");
    float floor =
        param(floor, "floor", {.value = 1, .range = {0, 3}}, "How much a floor mirrors the fire, on its own backdrop.");
    std::optional<float> coal =
        param(coal, "coal", {.value = "auto", .range = {0, 1}},
              "How far the letters turn to glowing coal. By default they do unless the ink must be seen.");

    Surveyor surveyor{{.side = 1.3F, .above = 2.6F, .below = 0.9F, .most_cells = 34'000.0F, .map_fineness = 2.5F}};
    Fluid air{this};
    Buffer heat{this};    // the temperature in each slice, which makes the air rise
    Buffer fuel{this};    // the fuel in each slice, on the finer grid of the surroundings' map
    Buffer embers{this};  // the position and the velocity of each ember
    Buffer lives{this};   // each ember's remaining life and whole life, in seconds
    State<RecentInput> recent{this};
    Cached<Field> cracks;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void read(const Moment& m, Value& readings) const override;

  private:
    float burning_area(const Moment& m) const;
    void advance(const Step& s, float seconds);
    const Field& flames(const Canvas& c, const Surroundings& round, const Field& progress) const;
};

}  // namespace wm::fire
