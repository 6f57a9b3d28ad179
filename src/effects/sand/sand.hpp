// Sand: it pours and piles into letters of sandstone, which trickle, crumble and blow away.
#pragma once

#include "effects/effect.hpp"
#include "effects/sand/heaps.hpp"
#include "effects/sand/kernels.hpp"
#include "effects/toolkit/solids/solids.hpp"

namespace wm::sand {

inline constexpr float usual_exit = 2.8F;  // seconds

// A vertical stream of falling sand.
struct Stream {
    float x = 0.0F;
    float top = 0.0F;
    float bottom = 0.0F;
    int glyph = 0;
};

// What is worked out once for a text. Its columns are those of the surroundings' map.
struct Layout {
    std::vector<float> ink;  // the height of all the ink in each column
    std::vector<int> glyphs;
    std::vector<Stream> spouts;
    std::vector<Stream> trickles;
    Field from_spout;  // one row, with each column's distance to the nearest spout
};

// How much sand has left the letters and the scene, in square canvas units.
struct SandTally {
    double freed = 0.0;  // the sand that has crumbled from the letters
    double blown = 0.0;  // the sand that has been blown away, from the air or from the heaps
};

// Where a click or a beat has knocked some stone out.
struct Knock {
    Vec2 at;
    float size = 0.0F;   // 1 for a click
    float since = 1e3F;  // seconds
};

struct Sand : Effect {
    Sand()
        : Effect({.box = "0.07,0.31,0.8,0.42",
                  .tracking = 0.04,
                  .ink = unused_ink,
                  .ink_doc = "If you set it, this is the colour of the stone.",
                  .accent = "#f2a564",
                  .accent_doc = "The sand.",
                  .backdrop = "#a46a3a",
                  .stagger = {.share = 0.45F}}) {}

    ParamGroup weather = group("Weather", OnChange::simulation);
    float wind = param(wind, "wind", {.value = 1, .range = {-3, 3}}, "How hard it blows to the right.");
    float erosion = param(erosion, "erosion", {.value = 0.15, .range = {0, 1}, .unit = "em"},
                          "The radius within which the pointer wears the stone away.");
    float trickles = param(trickles, "trickles", {.value = 1, .range = {0, 3}},
                           "How much sand runs and blows off the letters in the hold.");
    ParamGroup look = group("Stone", OnChange::redraw);
    float weathering =
        param(weathering, "weathering", {.value = 1, .range = {0, 2}}, "How deep its beds, pits and chips are.");
    float depth =
        param(depth, "depth", {.value = 0.045, .range = {0, 0.3}, .unit = "em"}, "How far the letters' sides reach.");

    Surveyor surveyor{{.side = 2.5F, .above = 2.0F, .below = 0.8F, .cells_to_height = 26.0F, .most_cells = 16'000.0F}};
    Buffer wear{this};  // how worn each cell is, from 0 to 1, and the seconds since its wear began
    StateList<float> heaps{this};
    StateList<float> freed{this};  // the share of each column's ink that has crumbled
    State<SandTally> tally{this};
    State<RecentInput> recent{this};
    State<Knock> knock{this};
    Cached<Layout> layout_;
    Cached<Field> stone_;
    mutable std::vector<float4> rows_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    const Layout& layout(const Moment& m) const;
    void move_heaps(const Step& s);
    Field bake(const Canvas& c, Placement letters) const;
    // A table of the streams that are running, each with its strength.
    const Field& streams(const Canvas& c, const Piling& piling) const;
};

}  // namespace wm::sand
