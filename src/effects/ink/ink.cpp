// Ink: drops unfurl into letters in still water, shed sinking veils, and disperse.
#include "effects/effect.hpp"
#include "effects/ink/kernels.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/veils/veils.hpp"

namespace wm::ink {
namespace {

constexpr Colour usual_ink = rgb(0x2558D8);
constexpr Colour usual_accent = rgb(0x2A64CC);

struct InkInWater : Effect {
    InkInWater()
        : Effect({.box = "0.11,0.17,0.78,0.38",
                  .tracking = 0.04,
                  .ink = "#2558d8",
                  .ink_doc = "The dye. Where it folds over itself, it is deeper.",
                  .accent = "#2a64cc",
                  .accent_doc = "Its thinnest veils.",
                  .backdrop = "#f5f5f3",
                  .stagger = {.by = Stagger::By::letter, .share = 0.35F}}) {}

    ParamGroup water = group("Water", OnChange::simulation);
    float sink = param(sink, "sink", {.value = 1, .range = {0, 3}}, "How much heavier than the water the dye is.");
    float curls = param(curls, "curls", {.value = 1, .range = {0, 3}}, "The strength of the eddies that roll it up.");
    float turbulence = param(turbulence, "turbulence", {.value = 1, .range = {0, 4}}, "How restless the water is.");
    float billow =
        param(billow, "billow", {.value = 0.45, .range = {0, 1}}, "From fine veils to thick, rolling clouds.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How much of the clean letters shows. By default it is as much as they need to be read.");
    ParamGroup dye = group("Dye", OnChange::redraw);
    float veil = param(veil, "veils", {.value = 1, .range = {0, 4}}, "How much sinks from the letters.");
    float strength = param(strength, "strength", {.value = 1, .range = {0.2, 4}}, "The strength of all the dye.");
    std::optional<Colour> far_colour = param(far_colour, "far_colour", {.value = "auto"},
                                             "The colour of the furthest veils. By default it goes with the accent.");

    Veils veils{this, {.side = 1.4F, .above = 1.4F, .below = 2.0F, .cells_to_height = 36.0F, .most_cells = 24'000.0F}};

    float solidity(const Moment& m) const {
        return solid.value_or(plain_share(m, veils.surveyor.of(m), ink, usual_ink, 5.0F));
    }

    void step(const Step& s) override {
        veils.step(s, {.way = 1.0F,
                       .buoyancy = 0.66F * sink,
                       .turbulence = turbulence * (0.7F + 5.0F * s.progress.left()),
                       .curls = curls,
                       .billow = billow,
                       .leaving = {0.0F, 0.25F},
                       .life = 6.5F,
                       .is_firm = solidity(s) > 0.0F});
    }

    void draw(const Canvas& c) const override {
        const Field& density = veils.density(c, {.body = mix(0.5F, 2.0F, smoothstep(0.5F, 1.0F, billow)),
                                                 .bound = 0.95F,
                                                 .loose = 3.0F * veil,
                                                 .cloud = 0.5F * billow * billow * billow,
                                                 .softness = 1.0F,
                                                 .arrives_as_drops = true});
        const Tints own = c.tints();
        const bool is_on_light = c.ground ? c.ground->is_light() : c.on_own_backdrop && luminance(backdrop) > 0.18F;
        // Footage gets a dark shadow under the letters, so there the usual blue is paler.
        const float paling = c.is_on_footage && ink == usual_ink && !c.has_given_ink ? 0.62F : 0.0F;
        const Colour shown = paling > 0.0F ? mix(ink, rgb(0xD8ECFF), paling) : ink;
        const Paint paint{premultiplied(shown),
                          premultiplied(mix(accent, rgb(0xD8ECFF), 0.6F * paling)),
                          premultiplied(far_colour.value_or(accent == usual_accent ? rgb(0x4A48C8) : accent)),
                          own.area,
                          strength,
                          is_on_light ? 1.2F : 0.25F,
                          is_on_light ? 1.0F : 0.0F};
        veils.lay(c, c.shade(placement_of(density), ShowDye{density, own.table, paint}), shown, solidity(c));
        if (hud) c.figures(Readout().add("WATER ").add(veils.speed(c), 2).add(" EM/S"), ink);
    }

    void paint_scenery(const Context& context, Field& pixels) const override {
        const Oklch usual = to_oklch(backdrop);
        const Colour corners = from_oklch({0.955F * usual.lightness, usual.chroma, usual.hue});
        context.device.shade(pixels, LightBox{premultiplied(backdrop), premultiplied(corners)}, {.dither = true});
    }

    void read(const Moment& m, Value& readings) const override { readings["flow"] = veils.speed(m); }
};

// clang-format off
constexpr Preset presets[]{
    {"sumi", "Black ink on warm paper.",
     {{"ink", "#2b2a2e"}, {"accent", "#55565e"}, {"far_colour", "#7a6a5a"}, {"veils", 0.8}, {"backdrop", "#f1eadb"}}},
    {"crimson", "A heavy red dye that sinks in clouds.",
     {{"billow", 0.9}, {"ink", "#d0132f"}, {"accent", "#f02f45"}, {"far_colour", "#ff7a3d"}, {"backdrop", "#faf3f0"}}},
    {"milk", "White in dark water.",
     {{"billow", 0.5}, {"ink", "#f6f3ea"}, {"accent", "#9fd8e6"}, {"backdrop", "#04161e"}}},
    {"fluorescein", "A green dye that glows under ultraviolet light.",
     {{"ink", "#c4ff3d"}, {"accent", "#19f59a"}, {"far_colour", "#22b8ff"}, {"bloom", 0.6}, {"backdrop", "#0a0520"}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<InkInWater>(
        {.name = "ink",
         .summary = "Drops of ink unfurl into letters in water, shed sinking veils, and disperse.",
         .font = "Manrope",
         .font_weight = 800,
         .sample = {{"INDIGO", "DEEP"}, {}},
         .presets = presets,
         .readings = {{"flow", "The water's usual speed, in ems a second."}},
         .hint = {"Stir the water, or click to add a drop", "Stir the water"},
         .usual_in = 2.2,
         .usual_out = 2.0,
         .reach = 1.0F,
         .shades_of_accent = {"far_colour"}});
}

}  // namespace wm::ink
