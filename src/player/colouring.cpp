#include "player/colouring.hpp"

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

std::optional<Ground> Colouring::ground_in(Rect part, const CommonParams& params, const Context& context) const {
    if (background.kind == Background::Kind::colour) return Ground::of(background.colour);
    if (background.kind == Background::Kind::picture && picture) return Ground::of(*picture, context.extent.x, part);
    return context.on_own_backdrop && context.ground ? Ground::of(params.backdrop) : std::nullopt;
}

void Colouring::apply(const EffectInfo& info, std::span<const ParamValue> values,
                      std::span<const std::string_view> given, CommonParams& params, Context& context) const {
    using Kind = Background::Kind;
    context.on_own_backdrop = background.kind == Kind::backdrop;
    context.is_overlay = background.kind == Kind::transparent || (context.is_timed && !context.on_own_backdrop) ||
                         (background.kind == Kind::colour && background.colour.alpha < 1.0F);

    // A title that is given a coloured ink and no accent keeps to that one hue, so that nothing in it is off the brand.
    const Oklch ink = to_oklch(params.ink);
    context.one_hue = is_plain_title && has(given, "ink") && !has(given, "accent") && ink.chroma > 0.05F;
    if (context.one_hue)
        params.accent = from_oklch({mix(ink.lightness, 0.68F, 0.5F), 1.2F * ink.chroma, ink.hue - 14.0F});

    // An effect suits its own backdrop already, unless the user has changed that.
    context.ground = context.on_own_backdrop && has(given, "backdrop") ? Ground::of(params.backdrop)
                                                                       : ground_in(params.box, params, context);

    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        const Param& param = info.params[entry];
        if (has(given, param.name)) continue;
        // An overlay is letters with nothing behind them, so in any effect its ink must suit the background.
        const bool is_seen = has(info.seen_on_background, param.name) || (context.is_overlay && param.name == "ink");
        if (has(given, "accent") && has(info.shades_of_accent, param.name)) {
            params.assign(entry, {});
        } else if (is_seen && context.ground && !(context.one_hue && param.name == "accent")) {
            params.assign(entry, suited(param, values[entry], *context.ground, params.ink));
        }
    }
}

}  // namespace wm
