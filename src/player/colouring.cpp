#include "player/colouring.hpp"

#include <algorithm>

namespace wm {
namespace {

bool has(std::span<const std::string_view> names, std::string_view name) { return std::ranges::count(names, name) > 0; }

std::optional<Colour> usual_backdrop(const EffectInfo& info) {
    return parse_colour(
        *std::ranges::find(info.params, "backdrop", &Param::name)->spec.value.value().as<std::string>());
}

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
    const bool has_picture =
        background.kind == Background::Kind::picture || background.kind == Background::Kind::transparent;
    if (has_picture && picture) return Ground::of(*picture, context.extent.x, part);
    const bool is_known = background.kind == Background::Kind::backdrop && context.ground;
    return is_known ? Ground::of(below.value_or(params.backdrop)) : std::nullopt;
}

void Colouring::apply(const EffectSetup& setup, std::span<const ParamValue> values, bool owns_scenery,
                      CommonParams& params, Context& context) const {
    using Kind = Background::Kind;
    const EffectInfo& info = *setup.info;
    const std::span<const std::string_view> given = setup.given;
    const bool is_backdrop = background.kind == Kind::backdrop;
    const bool is_lowest = owns_scenery && !below && !params.finish.has_panel();
    context.on_own_backdrop = is_backdrop && is_lowest;
    context.is_overlay = !is_lowest || background.is_see_through() || (context.is_timed && !is_backdrop);
    context.is_on_footage = background.kind == Kind::footage;
    context.has_given_ink = has(given, "ink");

    // A title that is given a coloured ink and no accent keeps to that one hue, so that nothing in it is off the brand.
    // Scenery does not follow an animated ink, since it would be painted anew for each frame.
    const Oklch ink = to_oklch(params.ink);
    const bool may_follow = setup.curve_of("ink") == nullptr || !has(info.in_scenery, "accent");
    context.one_hue = has_titles && !has_captions && may_follow && setup.preset == nullptr && has(given, "ink") &&
                      !has(given, "accent") && ink.chroma > 0.05F;
    if (context.one_hue)
        params.accent = from_oklch({mix(ink.lightness, 0.68F, 0.5F), 1.2F * ink.chroma, ink.hue - 14.0F});

    // An effect's default colours already suit its own backdrop, so they change only if the user has changed that.
    const bool is_changed =
        has(given, "backdrop") && (setup.preset != nullptr || params.backdrop != usual_backdrop(info));
    const bool is_foreign = is_backdrop && (!is_lowest || is_changed);
    context.ground = is_foreign ? Ground::of(below.value_or(params.backdrop)) : ground_in(params.box, params, context);
    if (const auto panel = params.finish.panel ? Ground::of(*params.finish.panel) : std::nullopt)
        context.ground = panel;
    else if (has_captions)
        context.ground.reset();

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
