// The colours that stand for heat.
#include "effects/thermal/thermal.hpp"
#include "effects/toolkit/shades.hpp"

namespace wm::thermal {
namespace {

// The defaults of `ink` and `accent`. The ramp's stops change as those parameters depart from them.
constexpr Colour usual_ink = rgb(0xEFE6D6);
constexpr Colour usual_accent = rgb(0xFF5A2C);
constexpr int ramp_cells = 1024;
// Below this place on the ramp the plate thins out, to show whatever is behind it.
constexpr float opaque_place = 0.4F;

// The premultiplied colour that looks like `colour` when it is laid over `ground`. Its alpha is the lowest that can
// achieve that, but not below `least`.
float4 over_ground(Colour colour, Colour ground, float least) {
    const std::array wanted{colour.red, colour.green, colour.blue};
    const std::array behind{ground.red, ground.green, ground.blue};
    float alpha = least;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const float room = wanted[channel] > behind[channel] ? 1.0F - behind[channel] : behind[channel];
        // A nearly black or white backdrop has almost no room in one direction, where a tiny difference would need a
        // high alpha. The lower limit on `room` prevents that.
        alpha = std::max(alpha, std::abs(wanted[channel] - behind[channel]) / std::max(room, 0.25F));
    }
    const auto part = [&](std::size_t channel) {
        return std::clamp(wanted[channel] - (1.0F - alpha) * behind[channel], 0.0F, alpha);
    };
    return {part(0), part(1), part(2), alpha};
}

// The premultiplied colour at a place on the ramp.
float4 plate_colour(std::span<const RampStop> stops, float place, bool is_flame, const Context& context) {
    if (is_flame) {
        const Colour hot = colour_on(stops, std::max(place, mix(0.63F, 0.75F, place)));
        return premultiplied(faded(hot, smoothstep(0.0F, 0.8F, place)));
    }
    const Colour colour = colour_on(stops, place);
    // In an overlay a grey stop is drawn as translucent white, so that it makes no dark rim. A title's cool colours are
    // nearly transparent there.
    const float body = context.is_overlay ? smoothstep(0.02F, 0.12F, to_oklch(colour).chroma) : 1.0F;
    const float share = context.is_overlay && context.is_timed ? smoothstep(0.03F, 0.45F, place) : 1.0F;
    const float4 full = over_ground(colour, stops[0].colour, body * smoothstep(0.0F, opaque_place, place));
    return {full.x * share, full.y * share, full.z * share, full.w * share};
}

Colour default_ink(const Context& context) {
    return context.ground ? context.ground->legible_ink(usual_ink) : usual_ink;
}

}  // namespace

std::array<RampStop, 8> stops_of(const Params& p, const Context& context) {
    const bool is_paper = luminance(p.backdrop) > 0.3F;  // on a light backdrop, hotter is darker
    const Colour usual_peak = is_paper ? shade_of(p.accent, 0.16F) : rgb(0xFFFDF4);
    const bool is_iron = p.accent == usual_accent && !is_paper;
    const Colour peak =
        p.peak_colour.value_or(is_iron && !context.one_hue ? following(usual_peak, default_ink(context), p.ink)
                               : is_paper                  ? usual_peak
                                                           : shade_of(p.accent, 0.99F));
    std::array<RampStop, 8> ramp{{{0.0F, p.backdrop},
                                  {0.13F, rgb(0x1F0C6B)},
                                  {0.3F, rgb(0x6A1098)},
                                  {0.47F, rgb(0xC81C62)},
                                  {0.63F, p.accent},
                                  {0.79F, rgb(0xFFA018)},
                                  {0.9F, mix(rgb(0xFFD848), peak, 0.2F)},  // amber turns yellow before it pales
                                  {1.0F, peak}}};
    const bool has_own_stops = p.cool_colour || p.mild_colour || p.warm_colour || p.hot_colour;
    if (!is_iron) {
        // Lightness climbs evenly whatever the accent, so that letters stand out from the plate just as well.
        const float from = is_paper ? to_oklch(p.backdrop).lightness : 0.14F;
        const float to = is_paper ? 0.16F : 0.99F;
        for (RampStop& stop : std::span(ramp).subspan(1, 6))
            stop.colour = shade_of(p.accent, mix(from, to, stop.place));
        // The accent itself replaces the stop that is nearest to it in lightness, or the middle stop if the user has
        // given any of the others.
        const float place = (to_oklch(p.accent).lightness - from) / (to - from);
        const auto distance = [&](const RampStop& stop) { return std::abs(stop.place - place); };
        RampStop& nearest = *std::ranges::min_element(std::span(ramp).subspan(1, 6), {}, distance);
        if (has_own_stops) {
            ramp[4].colour = p.accent;
        } else if (distance(nearest) < 0.09F) {
            nearest = {place, p.accent};
        }
    }
    for (const auto& [index, given] :
         {std::pair{1, p.cool_colour}, {2, p.mild_colour}, {3, p.warm_colour}, {5, p.hot_colour}}) {
        if (given) ramp[index].colour = *given;
    }
    if (p.hot_colour) ramp[6].colour = mix(*p.hot_colour, peak, 0.5F);
    return ramp;
}

ThermalPalette Thermal::palette(const Context& context) const {
    auto stops = stops_of(*this, context);
    // A title has no warm plate behind it, so where hot letters would be lost on the background they take the ink.
    const bool is_lost =
        context.is_timed && context.ground && context.ground->contrast_with(colour_on(stops, 0.8F)) < 3.0F;
    // On its own backdrop a preset's letters keep the colours of its ramp.
    const bool is_branded =
        context.is_branded(ink, default_ink(context)) && (context.has_given_ink || !context.on_own_backdrop);
    const float inked = tint.value_or(is_lost || is_branded ? 1.0F : 0.0F);
    if (context.is_overlay) stops[0].colour = rgb(luminance(backdrop) < 0.2F ? 0x000000 : 0xFFFFFF);
    const bool suits_heat = contrast(ink, stops[5].colour) > contrast(ink, stops[2].colour);
    const bool is_flame = inked >= 0.5F && (suits_heat || context.one_hue);
    const Field& table = ramp_.get({stops, is_flame, context.is_overlay, context.is_timed}, [&] {
        std::vector<float4> colours(ramp_cells);
        for (int cell = 1; cell < ramp_cells; ++cell)
            colours[cell] = plate_colour(stops, static_cast<float>(cell) / (ramp_cells - 1), is_flame, context);
        return ramp_of(context.device, colours);
    });
    return {stops, inked, is_flame, table};
}

}  // namespace wm::thermal
