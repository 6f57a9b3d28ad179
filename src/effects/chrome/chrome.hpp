// Chrome: drops of metal run together into letters, wobble under a moving light, and melt.
#pragma once

#include "effects/chrome/body.hpp"
#include "effects/chrome/kernels.hpp"
#include "effects/effect.hpp"
#include "effects/toolkit/instances.hpp"

namespace wm::chrome {

inline constexpr Colour usual_ink = rgb(0xF4F6FA);
inline constexpr Colour usual_accent = rgb(0x6CB8FF);

// How far a drop has been drawn from its home, in letter heights.
struct Stray {
    Vec2 offset;
    Vec2 velocity;
    bool is_held = false;  // true while the pointer holds the drop
};

struct Splashes {
    int count = 0;
};

// A capsule of liquid round a segment, or a sphere if the segment is a point.
struct Blob {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;
    float is_hollow = 0.0F;  // 1 for liquid that has been taken out of a letter
    Vec2 unused{};
};

struct Chrome : Effect {
    Chrome()
        : Effect({.box = "0.07,0.12,0.86,0.64",
                  .tracking = 0.02,
                  .ink = "#f4f6fa",
                  .ink_doc = "The metal, or the tint of a clear liquid.",
                  .accent = "#6cb8ff",
                  .accent_doc = "The studio's side lights. The usual blue has amber opposite it.",
                  .backdrop = "#17191f",
                  .stagger = {.share = 0.46F}}) {}

    ParamGroup liquid = group("Liquid", OnChange::simulation);
    float plumpness = param(plumpness, "plumpness", {.value = 1, .range = {0, 2}},
                            "How far thin strokes swell. At 0 the letters keep the font's own weight.");
    float pull = param(pull, "pull", {.value = 0.22, .range = {0, 1}, .unit = "em"},
                       "The radius within which the pointer takes hold of drops.");
    float tension = param(tension, "tension", {.value = 1, .range = {0.3, 3}}, "How quickly drops return.");
    ParamGroup surface = group("Surface", OnChange::redraw);
    float wobble = param(wobble, "wobble", {.value = 1, .range = {0, 4}}, "How much the letters sway and bulge.");
    float drops = param(drops, "drops", {.value = 1, .range = {0, 4}}, "How many float round large letters.");
    float clarity = param(clarity, "clarity", {.value = 0, .range = {0, 1}},
                          "From metal to a clear liquid, which refracts what is behind it.");
    float roughness = param(roughness, "roughness", {.value = 0, .range = {0, 1}}, "From a mirror to satin.");
    std::optional<float> solid = param(solid, "solid", {.value = "auto", .range = {0, 1}},
                                       "How far the metal is enamelled in the ink's own colour. By default it is as "
                                       "far as the letters need to be read.");

    Surveyor surveyor{{.side = 1.4F, .above = 1.5F, .below = 3.0F, .cells_to_height = 26.0F, .most_cells = 16'000.0F}};
    StateList<Stray> strays{this};
    Buffer ripples{this};  // the ripples' height, and its rate of change
    State<RecentInput> recent{this};
    State<Splashes> splashes{this};
    Cached<Liquid> body_;
    mutable std::vector<Blob> blobs_;
    mutable Instances table_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Liquid& body(const Moment& m) const;
    void list_blobs(const Canvas& c) const;
    float pulled_share(const Moment& m) const;
};

}  // namespace wm::chrome
