// Balloon: foil letters inflate, bob and bump on their ribbons, and float off or pop.
#pragma once

#include "effects/balloon/kernels.hpp"
#include "effects/effect.hpp"
#include "effects/toolkit/bodies/bodies.hpp"
#include "effects/toolkit/solids/cutouts.hpp"
#include "effects/toolkit/solids/solids.hpp"

namespace wm::balloon {

inline constexpr Colour usual_accent = rgb(0xFFC668);
inline constexpr float popped_for = 1.5F;  // seconds from a pop until a new balloon replaces it
inline constexpr float refilling = 0.9F;

enum class Leaving : std::uint8_t { both, floats, pop };
inline constexpr std::array<std::string_view, 3> leaving_names{"both", "float", "pop"};

struct Tether {
    Vec2 trail{};            // a delayed copy of the body's offset, which the ribbon's lower part follows
    float since_pop = 1e3F;  // seconds
};

// A short length of ribbon, or a piece of confetti.
struct Scrap {
    Vec2 tail;
    Vec2 head;
    float4 colour;
    float radius = 0.0F;
    float3 unused{};
};

// How a letter looks at one moment.
struct Appearance {
    float fullness = 0.0F;
    float burst = -1.0F;  // from 0 to 1 once it has popped
    float gone = 0.0F;    // how far it has floated off
};

struct Balloon : Effect {
    Balloon()
        : Effect({.box = "0.08,0.22,0.84,0.44",
                  .line_height = 1.15,
                  .tracking = 0.09,
                  .ink = unused_ink,
                  .ink_doc = "If you set it, this is the colour of the foil.",
                  .accent = "#ffc668",
                  .accent_doc = "The foil.",
                  .backdrop = "#164853",
                  .stagger = {.by = Stagger::By::letter, .share = 0.5F}}) {}

    ParamGroup air = group("Air", OnChange::simulation);
    float plumpness = param(plumpness, "plumpness", {.value = 1, .range = {0, 1.6}}, "How far the letters swell.");
    float bob = param(bob, "bob", {.value = 1, .range = {0, 3}}, "How much they drift and sway.");
    Leaving leaving = param(leaving, "leaving", {.value = "both", .choices = leaving_names},
                            "They float off, or pop, or some do each.");
    ParamGroup look = group("Foil", OnChange::redraw);
    float creases =
        param(creases, "creases", {.value = 1, .range = {0, 3}}, "How deeply the foil puckers at its seam.");
    float variety = param(variety, "variety", {.value = 0, .range = {0, 1}}, "How far the letters' hues differ.");
    std::optional<bool> ribbons = param(ribbons, "ribbons", {.value = "auto"},
                                        "Show ribbons. By default they hang from the last line, except over footage.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How far the foil is just its own colour. By default it is as far as the letters need to be read.");

    Surveyor surveyor{{.cells_to_height = 24.0F, .most_cells = 10'000.0F}};
    StateList<Body> bodies{this};
    StateList<Tether> tethers{this};
    State<RecentInput> recent{this};
    Cached<BodyShapes> shapes_;
    Cached<Cutouts> cutouts_;
    mutable std::vector<Posed> poses_;
    mutable std::array<std::vector<Scrap>, 2> scraps_;  // behind the letters, and in front
    mutable std::array<Instances, 2> tables_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    // Whether the letters must keep their typeset place and weight, as when they replace a caption's clean letters.
    bool is_exact(const Moment& m) const { return m.keeps_shape && m.is_overlay && m.has_given_ink; }
    float swell(const Moment& m) const;  // how far a balloon bulges past its outline, in canvas units
    const BodyShapes& shapes(const Moment& m) const;
    Appearance appearance_of(const Moment& m, std::size_t letter) const;
    void add_ribbon(const Canvas& c, std::size_t letter, Vec2 valve, Colour colour, float gone) const;
    void add_burst(const Canvas& c, const Posed& whole, float burst) const;
};

// The relief of one balloon. Each texel's `extra` is the share of its reflection that shows other foil.
std::vector<Texel> foil_of(const Coverage& coverage, float height, float swell, float creases, std::uint32_t key);

}  // namespace wm::balloon
