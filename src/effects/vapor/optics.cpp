#include "effects/vapor/optics.hpp"

#include "effects/vapor/street.hpp"

namespace wm::vapor {
namespace {

constexpr float overlay_tint = 0.88F;  // mostly ink, since nothing is known of what will lie behind
constexpr float dark_ground = 0.07F;   // the most luminance of a ground on which letters have contrast to spare
constexpr Colour shade = rgb(0x051226);
constexpr Colour lit_water = rgb(0xDCEEFF);

// Adjusts a colour to be legible on an overlay's background, as the player has done to the default ink.
Colour legible(Colour colour, const Canvas& c) {
    return c.is_overlay && c.ground ? c.ground->legible_ink(colour) : colour;
}

// A title over footage has no frost behind it, so its water is pale and not dark.
bool is_lit(const Canvas& c) { return c.is_overlay && c.is_timed && !c.has_given_ink; }

// The colour that is mixed into the letters: the ink where they are tinted, and otherwise a dark shade.
Colour ink_of(const Canvas& c, const Params& params) {
    if (tint_of(c, params) < 0.0F) return shade;
    return is_lit(c) && !has_bright_water(params) ? legible(lit_water, c) : params.ink;
}

}  // namespace

bool is_branded(const Canvas& c, const Params& params) {
    return c.text.has_colours ||
           (c.has_given_ink && (c.is_overlay || c.is_timed) && c.is_branded(params.ink, legible(usual_ink, c)));
}

float glow_of(const Canvas& c, const Params& params) {
    return c.is_overlay && c.ground && c.ground->lightest > dark_ground ? 0.0F : params.glow;
}

float tint_of(const Canvas& c, const Params& params) {
    return params.tint.value_or(is_branded(c, params) ? 1.0F : (c.is_overlay ? overlay_tint : -1.0F));
}

Optics clear_optics(const Context& context, const Params& params, float glow) {
    return {.refraction = Vec2{params.refraction, params.refraction} / context.extent,
            .meniscus = params.meniscus,
            .highlights = params.highlights,
            .ink = to_float3(shade),
            .sky = to_float3(mix(mix(params.frost_colour, cool_colour_of(params), std::min(params.backlight, 1.0F)),
                                 rgb(0xF0F8FF), 0.55F)),
            .crescent = 0.75F * std::min(0.15F + 1.5F * params.frost + 0.8F * params.backlight, 1.0F),
            .glow = glow,
            .sheen = 0.2F * smoothstep(0.5F, 1.0F, glow),
            .warm = light_of(params.accent),
            .cool = light_of(cool_colour_of(params)),
            .sparkle = 7.0F / std::max(glow, 0.33F),
            .relief = 0.0F,
            .hollow = 0.0F};
}

Optics letter_optics(const Canvas& c, const Params& params, const Beading& beading) {
    Optics made = clear_optics(c, params, glow_of(c, params));
    const float stroke = beading.width / c.pixel();
    made.ink = to_float3(ink_of(c, params));
    // A thin stroke cannot be read by its edges alone.
    made.sheen *= mix(9.0F, 1.5F, smoothstep(4.0F, 40.0F, stroke));
    made.sparkle *= smoothstep(2.0F, 30.0F, stroke);
    made.relief = 0.3F;
    // Pale letters that were evenly filled would look like milk, so their middles are darkened. Over an unknown
    // background this is slight, since footage may be as light as the darkened middle.
    if (is_lit(c) && !is_branded(c, params) && (!c.ground || c.ground->lightest < dark_ground))
        made.hollow = (c.ground ? 0.27F : 0.09F) * smoothstep(3.0F, 12.0F, stroke);
    // The sky's crescent is fainter in a stroke of a few pixels, and where it would hide the user's own colours.
    made.crescent *= mix(0.45F, 1.0F, smoothstep(3.0F, 14.0F, stroke)) * (is_branded(c, params) ? 0.7F : 1.0F);
    return made;
}

}  // namespace wm::vapor
