#include "effects/sidechain/palette.hpp"

#include "effects/toolkit/shades.hpp"

namespace wm::sidechain {
namespace {

constexpr Colour usual_cool = rgb(0x2F7BFF);

bool has_usual_hue(Colour accent) { return std::abs(to_oklch(accent).hue - to_oklch(usual_accent).hue) < 1.0F; }

Colour cool_of(const Params& params, const Context& context) {
    if (params.cool_colour) return *params.cool_colour;
    if (context.one_hue) return mix(params.ink, rgb(0xFFFFFF), 0.45F);
    // The usual red accent is paired with blue. Any other accent is paired with a much lighter or darker shade of
    // itself.
    const float own = to_oklch(params.accent).lightness;
    const Colour cool =
        has_usual_hue(params.accent) ? usual_cool : shade_of(params.accent, own + (own < 0.7F ? 0.22F : -0.25F));
    return context.ground ? context.ground->legible_accent(cool, params.ink) : cool;
}

// A lighter shade whose hue has turned by up to `most_turn` degrees toward the hue `toward`, as a glowing thing's does.
Colour tip_of(Colour colour, float toward, float most_turn) {
    const Oklch own = to_oklch(colour);
    const float turn = std::clamp(std::remainder(toward - own.hue, 360.0F), -most_turn, most_turn);
    return from_oklch({std::max(own.lightness, 0.81F), own.chroma, own.hue + turn});
}

}  // namespace

bool is_printed(const Params& params, const Context& context) {
    if (context.ground) return context.ground->is_light();
    return context.on_own_backdrop && luminance(params.backdrop) > 0.4F;
}

Palette palette_of(const Params& params, const Context& context) {
    const Colour cool = cool_of(params, context);
    const Oklch warm_side = to_oklch(params.accent);
    const Oklch cool_side = to_oklch(cool);
    // Opposite hues would mix to grey, so the middle goes round the wheel instead. Where that way leads through green,
    // which would look murky, it keeps the cool hue.
    const float halfway = cool_side.hue + 0.5F * std::remainder(warm_side.hue - cool_side.hue, 360.0F);
    const bool is_green = std::abs(std::remainder(halfway - 130.0F, 360.0F)) < 35.0F;
    const Colour middle =
        from_oklch({0.46F * (warm_side.lightness + cool_side.lightness), 0.6F * (warm_side.chroma + cool_side.chroma),
                    is_green ? cool_side.hue : halfway});
    // The pale tips stay close in hue to a brand's single colour. A light ground gets no tips, since they would not
    // show.
    const float turn = params.cool_colour || has_usual_hue(params.accent) ? 50.0F : 8.0F;
    const bool has_tips = !is_printed(params, context);
    return {.ink = to_float3(params.ink),
            .ice = to_float3(has_tips ? tip_of(cool, 205.0F, turn) : cool),
            .cool = to_float3(cool),
            .middle = to_float3(middle),
            .warm = to_float3(params.accent),
            .hot = to_float3(has_tips ? tip_of(params.accent, 72.0F, turn) : params.accent)};
}

float3 colour_along(const Palette& hues, float along) {
    const float far = std::abs(along);
    const float3 side = blended(hues.middle, along > 0.0F ? hues.warm : hues.cool, smoothstep(-0.05F, 0.45F, far));
    return blended(side, along > 0.0F ? hues.hot : hues.ice, smoothstep(0.45F, 1.0F, far));
}

}  // namespace wm::sidechain
