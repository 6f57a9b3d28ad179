// Smoke: wisps gather into letters, curl off their edges, and blow away.
#include "effects/effect.hpp"
#include "effects/smoke/kernels.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/veils/veils.hpp"

namespace wm::smoke {
namespace {

constexpr Colour usual_ink = rgb(0xEEF3FA);

struct Smoke : Effect {
    Smoke()
        : Effect({.box = "0.11,0.42,0.78,0.38",
                  .tracking = 0.04,
                  .ink = "#eef3fa",
                  .ink_doc = "Thick smoke.",
                  .accent = "#b4cdf2",
                  .accent_doc = "Thin smoke.",
                  .backdrop = "#04060c"}) {}

    ParamGroup air = group("Air", OnChange::simulation);
    float rise = param(rise, "rise", {.value = 1, .range = {0, 3}}, "How fast the smoke climbs.");
    float curls = param(curls, "curls", {.value = 1, .range = {0, 3}}, "The strength of the eddies that roll it up.");
    float turbulence = param(turbulence, "turbulence", {.value = 1, .range = {0, 4}}, "How restless the air is.");
    float wind = param(wind, "wind", {.value = 0, .range = {-1, 1}, .unit = "em/s"},
                       "A draught to the right. The exit blows the same way.");
    float billow =
        param(billow, "billow", {.value = 0.2, .range = {0, 1}}, "From fine wisps to thick, rolling clouds.");
    std::optional<float> solid =
        param(solid, "solid", {.value = "auto", .range = {0, 1}},
              "How much of the clean letters shows. By default it is as much as they need to be read.");
    ParamGroup matter = group("Smoke", OnChange::redraw);
    float wisps = param(wisps, "wisps", {.value = 1, .range = {0, 4}}, "How much streams from the letters.");
    float thickness = param(thickness, "thickness", {.value = 1, .range = {0.2, 4}}, "The thickness of all the smoke.");

    Veils veils{this, {.side = 1.8F, .above = 2.0F, .below = 0.9F, .cells_to_height = 36.0F, .most_cells = 24'000.0F}};

    float solidity(const Moment& m) const {
        return solid.value_or(plain_share(m, veils.surveyor.of(m), ink, usual_ink, 12.0F));
    }

    void step(const Step& s) override {
        veils.step(s, {.way = -1.0F,
                       .buoyancy = rise,
                       .turbulence = turbulence,
                       .curls = curls,
                       .billow = billow,
                       .wind = wind / capital_height,
                       .leaving = {wind < 0.0F ? -1.1F : 1.1F, -0.15F},
                       .life = 5.2F,
                       .is_firm = solidity(s) > 0.0F});
    }

    void draw(const Canvas& c) const override {
        const Surroundings& round = veils.surveyor.of(c);
        const Field& density = veils.density(c, {.body = mix(0.34F, 3.0F, billow * billow * billow),
                                                 .bound = 0.9F,
                                                 .loose = 1.6F * wisps,
                                                 .cloud = 0.6F * billow * billow,
                                                 .softness = mix(1.6F, 0.8F, billow)});
        const Field* small = &c.halved(density);
        while (placement_of(*small).cells_per_unit().y * round.height > 64.0F) small = &c.halved(*small);
        const float cells_to_height = placement_of(*small).cells_per_unit().y * round.height;
        const Field& light =
            c.shade(placement_of(*small), Lighting{c.blurred(*small, std::max(0.03F * cells_to_height, 0.5F)),
                                                   Vec2{-0.018F, -0.026F} * round.height / small->area().extent(),
                                                   thickness, mix(0.7F, 1.3F, billow)});
        // A blurred copy of the smoke stands in for light that has been scattered more than once.
        const Field& glow =
            c.shade(placement_of(*small),
                    Scattered{c.blurred(c.halved(*small), std::max(0.03F * cells_to_height, 0.5F)), round.map});
        const Tints own = c.tints();
        const Paint paint{premultiplied(ink), premultiplied(accent), own.area, thickness};
        veils.lay(c, c.shade(placement_of(density), ShowSmoke{density, glow, light, own.table, paint}), ink,
                  solidity(c));
        if (hud) c.figures(Readout().add("AIR ").add(veils.speed(c), 2).add(" EM/S"), ink);
    }

    void paint_scenery(const Context& context, Field& pixels) const override {
        const Oklch usual = to_oklch(backdrop);
        const Colour lit = from_oklch({std::min(usual.lightness + 0.12F, 1.0F), 1.6F * usual.chroma, usual.hue});
        const Field& haze = context.shade(context.whole(grid_of(20'000.0F, context.extent)), Haze{context.key(0)});
        context.device.shade(pixels, Backdrop{haze, premultiplied(backdrop), premultiplied(lit)}, {.dither = true});
    }

    void read(const Moment& m, Value& readings) const override { readings["flow"] = veils.speed(m); }
};

// clang-format off
constexpr Preset presets[]{
    {"billow", "Thick clouds roll up from the letters.",
     {{"billow", 1}, {"wisps", 0.4}, {"accent", "#d9dde4"}, {"backdrop", "#0b0c0f"}}},
    {"incense", "Fine, slow threads in warm light.",
     {{"weight", 400}, {"turbulence", 0.5}, {"curls", 1.4}, {"wisps", 1.5}, {"ink", "#fff0d9"}, {"accent", "#ffb866"},
      {"backdrop", "#120904"}}},
    {"flare", "A red signal flare in the wind.",
     {{"billow", 0.8}, {"wind", 0.25}, {"ink", "#ff7a80"}, {"accent", "#ff2d7a"}, {"solid", 0.5}, {"backdrop", "#0c0408"}}},
    {"soot", "Black smoke on a light page.",
     {{"billow", 0.3}, {"thickness", 1.3}, {"wisps", 0.6}, {"ink", "#121214"}, {"accent", "#4b4f58"}, {"backdrop", "#e9e7e2"}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<Smoke>({.name = "smoke",
                                .summary = "Wisps gather into letters, curl off their edges, and blow away.",
                                .font = "Manrope",
                                .font_weight = 800,
                                .sample = {{"SMOKE", "SIGNAL"}, {}},
                                .presets = presets,
                                .readings = {{"flow", "The air's usual speed, in ems a second."}},
                                .hint = {"Stir the smoke, or click for a puff", "Stir the smoke"},
                                .usual_in = 2.0,
                                .usual_out = 2.0,
                                .reach = 1.0F});
}

}  // namespace wm::smoke
