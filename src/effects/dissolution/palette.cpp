#include "effects/dissolution/palette.hpp"

#include "effects/toolkit/shades.hpp"

namespace wm::dissolution {
namespace {

constexpr Colour usual_accent = rgb(0xFF6B36);

float3 slope(Colour from, Colour to, float over) {
    return {(to.red - from.red) / over, (to.green - from.green) / over, (to.blue - from.blue) / over};
}

}  // namespace

Colour deepened(Colour colour, float power) {
    const float most = std::max({colour.red, colour.green, colour.blue, 1e-3F});
    const auto deep = [&](float channel) { return most * std::pow(channel / most, power); };
    return {deep(colour.red), deep(colour.green), deep(colour.blue)};
}

Colour peak_of(const Params& params, const Context& context) {
    if (params.peak_colour) return *params.peak_colour;
    if (context.one_hue) return mix(params.accent, params.ink, 0.6F);
    if (params.accent == usual_accent) return rgb(0xFFAB24);
    const float paling = context.ground && context.ground->is_light() ? 0.1F : 0.4F;
    return shade_of(params.accent, mix(to_oklch(params.accent).lightness, 1.0F, paling));
}

Colour cool_of(const Params& params) {
    return params.cool_colour.value_or(params.ink == usual_ink ? usual_cool : params.ink);
}

Ramp ramp_of(const Params& params, const Context& context) {
    const Colour cool = cool_of(params);
    const Colour ember = deepened(params.accent, 1.0F + params.glare);
    const Colour warm = deepened(params.accent, 1.0F + 0.2F * params.glare);
    // Orange looks right as it passes through yellow, but a blue that turns cyan is off its brand.
    const bool is_warm = params.accent.red > params.accent.blue;
    return {.cold = to_float3(cool),
            .kindling = slope(cool, ember, 0.28F),
            .warming = slope(ember, warm, 0.32F),
            .peaking = slope(warm, deepened(peak_of(params, context), 1.0F + 0.55F * params.glare), 0.4F),
            .glare = params.glare,
            .evenness = is_warm ? 0.0F : 0.9F};
}

}  // namespace wm::dissolution
