// Shatter: shards fly together into thick glass, which cracks and bursts apart.
#pragma once

#include "effects/effect.hpp"
#include "effects/shatter/fracture.hpp"
#include "effects/shatter/kernels.hpp"
#include "effects/toolkit/solids/cutouts.hpp"
#include "effects/toolkit/solids/solids.hpp"

namespace wm::shatter {

inline constexpr Colour usual_accent = rgb(0x9FDCF7);
inline constexpr float healing = 2.6F;  // the seconds that a blow's cracks take to close

enum class Substance : std::uint8_t { glass, stone };
inline constexpr std::array<std::string_view, 2> substance_names{"glass", "stone"};

struct Fragment {
    Vec2 centre;  // of its ink
    float size = 0.0F;
    int glyph = 0;
    std::uint32_t random = 0;
};

// The text cut into shards. Both members list them in the same order.
struct ShardSet {
    Cutouts cutouts;
    std::vector<Fragment> shards;
};

struct Blows {
    Vec2 at;
    float since = 1e3F;  // seconds
    Vec2 finger;         // a place that follows the pointer with some delay
    float pressure = 0.0F;
    int count = 0;
};

// A chip of glass or a crack, as a line of light.
struct Glint {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;
    float light = 0.0F;
    float is_crack = 0.0F;
    float unused = 0.0F;
};

struct Shatter : Effect {
    Shatter()
        : Effect({.box = "0.11,0.26,0.78,0.48",
                  .tracking = 0.07,
                  .ink = unused_ink,
                  .ink_doc = "If you set it, this is the colour of the letters.",
                  .accent = "#9fdcf7",
                  .accent_doc = "The glass or the stone.",
                  .backdrop = "#050a11",
                  .stagger = {.order = Stagger::Order::edges, .share = 0.42F}}) {}

    ParamGroup breaking = group("Breaking", OnChange::redraw);
    float shard_size = param(shard_size, "shard_size", {.value = 1, .range = {0.5, 4}}, "How large the pieces are.");
    float force = param(force, "force", {.value = 1, .range = {0, 3}}, "How hard they are thrown.");
    float gravity = param(gravity, "gravity", {.value = 1, .range = {0, 4}}, "How quickly they fall.");
    float chips = param(chips, "chips", {.value = 1, .range = {0, 4}}, "How many splinters glitter among them.");
    ParamGroup look = group("Material", OnChange::redraw);
    Substance material =
        param(material, "material", {.value = "glass", .choices = substance_names}, "What the letters are made of.");
    float depth =
        param(depth, "depth", {.value = 0.028, .range = {0, 0.2}, .unit = "em"}, "How far their sides reach.");

    Surveyor surveyor{{.cells_to_height = 24.0F, .most_cells = 10'000.0F}};
    State<Blows> blows{this};
    Cached<ShardSet> shard_set_;
    mutable std::vector<Posed> poses_;
    mutable std::vector<Posed> flying_;
    mutable std::vector<Glint> glints_;
    mutable Instances table_;

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    ShardSet bake(const Canvas& c, Colour colour) const;
    // Fills `poses_` and `glints_`. Returns the number of shards at rest, whose poses come first.
    std::size_t pose_shards(const Canvas& c, const ShardSet& shard_set, Colour colour) const;
    void add_cracks(const Canvas& c, Vec2 at, float since) const;
};

}  // namespace wm::shatter
