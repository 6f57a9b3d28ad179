#include "effects/vapor/pane.hpp"

#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr float overlay_tint = 0.8F;  // nothing is known of what will lie behind
constexpr float overlay_light = 0.25F;
constexpr float3 shade{0.02F, 0.07F, 0.13F};
constexpr Colour lit_water = rgb(0xDCEEFF);

// The user's background, where it is the view. An overlay's drops refract footage, but over anything else they show
// the street.
const Backdrop* background_of(const Canvas& c) {
    return c.on_own_backdrop || (c.is_overlay && !c.is_on_footage) ? nullptr : &c.frame.backdrop;
}

// Droplets of frost to a canvas unit.
float grain_of(const Context& context) { return 125.0F / std::min(std::sqrt(context.extent.x), 1.0F); }

// The player has suited an overlay's usual ink to the ground.
Colour legible(Colour colour, const Canvas& c) {
    return c.is_overlay && c.ground ? c.ground->legible_ink(colour) : colour;
}

Field& shrunk(const Context& context, const Field& picture, const Field& behind, Size size) {
    // An overlay has only the street, which is soft enough for one sample to a cell.
    if (context.is_overlay && !context.is_on_footage) return context.resampled(picture, context.whole(size));
    return context.shade(context.whole(size), Shrink{picture, behind, Vec2{1.0F, 1.0F} / size.extent()});
}

// Roughly what frosted() in pane.glsl leaves of a view.
Ground frosted(const Ground& view, const Params& params) {
    const float own = luminance(params.frost_colour) * params.frost;
    const auto through = [&](float light) { return mix(own, 1.0F, 1.0F - std::exp(-2.1F * light)); };
    return {0.7F * through(0.5F * view.darkest), through(view.median), through(view.lightest)};
}

}  // namespace

const Pane::View& Pane::view(const Context& context, const Backdrop* background) const {
    const Params& p = params_;
    const std::uint32_t edition = background != nullptr ? background->edition : 0;
    const Size lens_size = context.grid(192.0F * 108.0F);
    // A title over footage shows the street only in its drops, and paints it again for each caption.
    const Size street_size = context.is_overlay && context.is_timed ? lens_size : context.grid(512.0F * 288.0F);
    const CacheKey key(context.extent, context.area, street_size, context.is_overlay, edition, p.accent, p.backdrop,
                       p.sky_colour, p.cool_colour, p.lamps, p.lamp_power, p.frost, p.frost_colour);
    return view_.get(key, [&] {
        View made;
        made.street = std::move(paint_street(context, p, street_size));
        const Field& small =
            shrunk(context, background != nullptr ? background->pixels : made.street, made.street, lens_size);
        const Field& tiny = shrunk(context, small, made.street, grid_of(128.0F * 72.0F, context.extent));
        // Drops shrink the view many times over, and its fine detail would only flicker in them.
        made.small = std::move(context.blurred(small, 0.6F));
        made.around = std::move(context.blurred(tiny, 7.0F));
        Field& light = context.shade(placement_of(tiny), LightOf{tiny, context.reduced(tiny, Reduction::sum),
                                                                 1.0F / static_cast<float>(tiny.size().area())});
        // An overlay's frost must not glow with lamps that are not behind it.
        if (context.is_overlay) context.device.clear(light, {overlay_light, overlay_light, overlay_light});
        made.far = std::move(context.blurred(light, 5.0F));

        const Placement cells = context.within_area(context.grid(384.0F * 216.0F));
        for (Field* layer : {&made.dry_frost, &made.misted_frost}) *layer = std::move(context.scratch(cells, 4));
        context.device.shade({&made.dry_frost, &made.misted_frost},
                             BakeFrost{made.far, context.blurred(light, 1.0F), context.extent,
                                       to_float3(p.frost_colour), p.frost, context.key(frost_stream)});
        return made;
    });
}

void Pane::paint_dry(const Context& context, const View& view, Field& pixels) {
    context.device.shade(pixels, BakeDry{view.dry_frost, view.misted_frost, 1.0F / pixels.size().extent().y,
                                         grain_of(context), context.key(frost_stream)});
}

const Field* Pane::dry_over_background(const Canvas& c) const {
    // Labels lie on the frost, and not on the view.
    if (!c.is_overlay && c.frame.label_ground) c.frame.label_ground = frosted(*c.frame.label_ground, params_);
    if (c.is_overlay || background_of(c) == nullptr) return nullptr;
    const View& seen = view(c, background_of(c));
    return &seen.dry.get({c.pixels().size}, [&] {
        Field& pixels = c.scratch(c.pixels(), 4, Format::unorm8);
        paint_dry(c, seen, pixels);
        return std::move(pixels);
    });
}

const WetPane& Pane::wet(const Canvas& c, const Beading& beading) const {
    const Params& p = params_;
    const View& seen = view(c, background_of(c));
    return seen.wet.get({c.pixels().size, c.text.id, c.ground, is_branded(c), tint(c), p.clearing, p.fringe},
                        [&] { return bake_wet(c, seen, beading); });
}

bool Pane::is_branded(const Canvas& c) const {
    return c.text.has_colours || ((c.is_overlay || c.is_timed) && c.is_branded(params_.ink, legible(usual_ink, c)));
}

float Pane::tint(const Canvas& c) const {
    return params_.tint.value_or(is_branded(c) ? 1.0F : (c.is_overlay ? overlay_tint : -1.0F));
}

float3 Pane::ink(const Canvas& c) const {
    if (tint(c) < 0.0F) return shade;
    // A title over footage has no frost behind it, so its beads are lit and not dark.
    const bool is_lit = c.is_overlay && c.is_timed && params_.ink == legible(usual_ink, c);
    return to_float3(is_lit ? legible(lit_water, c) : params_.ink);
}

WetPane Pane::bake_wet(const Canvas& c, const View& view, const Beading& beading) const {
    const Params& p = params_;
    WetPane made;
    const bool branded = is_branded(c);
    const float tint = this->tint(c);
    // A stroke of a few pixels has no room for crescents, or for patches of frost. But without light in their beads,
    // small letters look printed, so those that are clear glass get it as soon as it can be seen.
    const float stroke = beading.stroke / c.pixel();
    const float roomy = smoothstep(3.0F, 28.0F, stroke);
    const float lit = tint < 0.0F ? smoothstep(2.5F, 8.0F, stroke) : 0.0F;
    made.crescent = mix(0.42F, 1.0F, std::max(roomy, 0.66F * lit)) * (branded ? 0.7F : 1.0F);
    made.sparkle = lit * smoothstep(22.0F, 10.0F, stroke);
    const float contrast = c.ground && !c.on_own_backdrop ? 0.7F : mix(0.62F, 0.52F, roomy);
    made.lens = std::move(c.shade(placement_of(view.small),
                                  BakeLens{.view = view.small,
                                           .around = view.around,
                                           .far = view.far,
                                           .frost = to_float3(p.frost_colour),
                                           .density = p.frost,
                                           .contrast = contrast,
                                           .glare = mix(1.0F, 0.48F, roomy),
                                           .tint = tint,
                                           .fringe = p.fringe},
                                  Format::unorm8));

    Field depths(c.device, {beading.grid.size, 1, Format::float16});
    depths.cover(beading.grid.area);
    depths.write(beading.depths);
    for (Field* layer : {&made.misted, &made.clear})
        *layer = std::move(c.scratch(c.within_area(c.pixels().size), 4, Format::unorm8));
    made.inked = std::move(c.scratch(c.within_area(c.pixels().size), 1));
    c.device.shade(
        {&made.misted, &made.clear, &made.inked},
        BakeWet{.background = background_of(c) != nullptr ? c.frame.backdrop.pixels : c.zeros(c.whole({1, 1}), 4),
                .street = view.street,
                .tint = made.lens,
                .dry = view.dry_frost,
                .misted = view.misted_frost,
                .depth = depths,
                .pixel = c.pixel(),
                .grain = grain_of(c),
                .wander = 0.16F * roomy * beading.stroke,
                .frequency = std::clamp(0.6F / beading.stroke, 13.0F, 160.0F),
                .clearing = branded ? 1.0F : mix(1.0F, p.clearing, roomy * (is_crisp(c) ? 0.5F : 1.0F)),
                .film = tint < 0.0F ? std::max(0.14F * roomy, 0.18F * made.sparkle) : 0.0F,
                .key = c.key(frost_stream)});
    return made;
}

}  // namespace wm::vapor
