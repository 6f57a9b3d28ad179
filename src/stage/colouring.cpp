#include "stage/colouring.hpp"

#include <algorithm>

namespace wm {
namespace {

bool has(std::span<const std::string_view> names, std::string_view name) { return std::ranges::count(names, name) > 0; }

// The ink comes before the other colours in every table, so it is settled by the time that they need it.
ParamValue suited(const Param& param, const ParamValue& value, const Ground& ground, Colour ink) {
    if (const auto* colour = std::get_if<Colour>(&value)) {
        return param.name == "ink" ? ground.legible_ink(*colour) : ground.legible_accent(*colour, ink);
    }
    // Glow and the like only pale or smudge what is seen against a light ground.
    constexpr float most_on_light = 0.1F;
    const auto* amount = std::get_if<float>(&value);
    return amount != nullptr && ground.is_light() ? std::min(*amount, most_on_light) : value;
}

}  // namespace

void Colouring::apply(const EffectInfo& info, std::span<const ParamValue> values, const Value::Object& given,
                      CommonParams& params, Context& context) const {
    std::vector<std::string_view> own;
    for (const auto& member : given) own.push_back(info.params[*find_param(info.name, info.params, member.first)].name);

    // A title that is given a coloured ink and no accent keeps to that one hue, so that nothing in it is off the brand.
    const Oklch ink = to_oklch(params.ink);
    context.one_hue = is_plain_title && has(own, "ink") && !has(own, "accent") && ink.chroma > 0.05F;
    if (context.one_hue)
        params.accent = from_oklch({mix(ink.lightness, 0.68F, 0.5F), 1.2F * ink.chroma, ink.hue - 14.0F});

    const auto ground_in = [&](Rect part) -> std::optional<Ground> {
        switch (background.kind) {
            case Background::Kind::colour:
                return Ground::of(background.colour);
            case Background::Kind::picture:
                return picture ? Ground::of(*picture, context.aspect, part) : std::nullopt;
            case Background::Kind::backdrop:
                return has(own, "backdrop") ? Ground::of(params.backdrop) : std::nullopt;
            default:
                return {};
        }
    };
    context.ground = ground_in(params.box);
    context.label_ground = ground_in({0.0F, 0.0F, 1.0F, 1.0F});

    // Over a plain colour, any effect draws a title's letters and nothing behind them.
    const bool is_bare = context.titles && background.kind == Background::Kind::colour;
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        const Param& param = info.params[entry];
        if (has(own, param.name)) continue;
        const bool is_seen = has(info.seen_on_background, param.name) || (is_bare && param.name == "ink");
        if (has(own, "accent") && has(info.shades_of_accent, param.name)) {
            param.assign(params, {});
        } else if (is_seen && context.ground && !(context.one_hue && param.name == "accent")) {
            param.assign(params, suited(param, values[entry], *context.ground, params.ink));
        }
    }
}

}  // namespace wm
