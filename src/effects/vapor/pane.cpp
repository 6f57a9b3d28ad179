#include "effects/vapor/pane.hpp"

#include "effects/vapor/optics.hpp"
#include "effects/vapor/rain.hpp"
#include "effects/vapor/street.hpp"

namespace wm::vapor {
namespace {

constexpr float overlay_light = 0.25F;
constexpr float sharpest = 0.07F;  // the least `defocus` at which the street still looks like a photograph

// The user's background, where it is the view. An overlay's drops refract footage, but over anything else they show
// the street.
const Backdrop* background_of(const Canvas& c) {
    return c.on_own_backdrop || (c.is_overlay && !c.is_on_footage) ? nullptr : &c.frame.backdrop;
}

const Field& picture_of(const Context& context, const Backdrop* background) {
    return background != nullptr ? background->pixels : context.zeros(context.whole({1, 1}), 4);
}

// The number of the frost's coarse droplets across one canvas unit.
float grain_of(const Context& context) { return 125.0F / std::min(std::sqrt(context.extent.x), 1.0F); }

Field& shrunk(const Context& context, const Field& picture, const Field& behind, Size size) {
    // An overlay has only the street, which is painted small.
    if (context.is_overlay && !context.is_on_footage) return context.resampled(picture, context.whole(size));
    return context.shade(context.whole(size), Shrink{picture, behind, Vec2{1.0F, 1.0F} / size.extent()});
}

// Roughly what frosted() in pane.glsl leaves of a view.
Ground frosted(const Ground& view, const Params& params) {
    const float own = luminance(params.frost_colour) * params.frost;
    const auto through = [&](float light) { return mix(own, 1.0F, 1.0F - std::exp(-1.5F * light)); };
    return {0.7F * through(0.5F * view.darkest), through(view.median), through(view.lightest)};
}

}  // namespace

const Pane::View& Pane::view(const Context& context, const Backdrop* background, Size pixels) const {
    const Params& p = params_;
    const auto no_finer_than_pixels = [&](Size size) { return size.height < pixels.height ? size : pixels; };
    const Size lens_size = context.grid(context.is_overlay ? 192.0F * 108.0F : 256.0F * 144.0F);
    // The street is painted small unless it is seen directly. The user's background hides it, and an overlay shows it
    // only in its water, and has to paint it again for each caption.
    const bool is_seen = !context.is_overlay && background == nullptr;
    const Size sharp_size = is_seen ? no_finer_than_pixels(context.grid(960.0F * 540.0F)) : lens_size;
    const bool is_blurred = is_seen && p.defocus > sharpest;
    const Size street_size = is_blurred ? no_finer_than_pixels(context.grid(640.0F * 360.0F)) : sharp_size;
    const CacheKey street_key(context.extent, sharp_size, is_seen, p.accent, p.backdrop, p.sky_colour, p.cool_colour,
                              p.second_colour, p.lamps, p.lamp_power, p.skyline, p.defocus);
    const Field& street = street_.get(street_key, [&] {
        ++street_edition_;
        return std::move(paint_street(context, p, is_blurred ? p.defocus : std::min(p.defocus, sharpest), street_size));
    });

    const std::uint32_t edition = background != nullptr ? background->edition : 0;
    const float4 lit_box = p.backlight > 0.0F ? context.text_box : float4{};
    const CacheKey key(street_edition_, lit_box, context.area, lens_size, context.is_overlay, edition, p.frost,
                       p.frost_colour, p.backlight);
    return view_.get(key, [&] {
        View made;
        made.street = &street;
        if (is_blurred) made.focused_size = sharp_size;
        const Field& small = shrunk(context, background != nullptr ? background->pixels : street, street, lens_size);
        const Field& tiny = shrunk(context, small, street, grid_of(128.0F * 72.0F, context.extent));
        // Drops shrink the view many times over, and its fine detail would only flicker in them.
        made.small = std::move(context.blurred(small, 0.6F));
        made.around = std::move(context.blurred(tiny, 7.0F));
        Field& light = context.shade(placement_of(tiny), LightOf{tiny, context.reduced(tiny, Reduction::sum),
                                                                 1.0F / static_cast<float>(tiny.size().area())});
        // An overlay's frost must not glow with lamps that are not behind it.
        if (context.is_overlay) context.device.clear(light, {overlay_light, overlay_light, overlay_light});
        const Field& far = context.blurred(light, 5.0F);

        const Placement cells = context.within_area(context.grid(384.0F * 216.0F));
        for (Field* layer : {&made.dry_frost, &made.misted_frost}) *layer = std::move(context.scratch(cells, 4));
        made.droplets = std::move(context.scratch(cells, 2));
        context.device.shade({&made.dry_frost, &made.misted_frost, &made.droplets},
                             BakeFrost{far, context.blurred(light, 0.9F), context.extent, to_float3(p.frost_colour),
                                       p.frost, context.is_overlay ? 0.0F : p.backlight, light_of(cool_colour_of(p)),
                                       lit_box, context.key(frost_stream)});
        return made;
    });
}

const Field& Pane::focused_street(const Context& context, const View& view) const {
    if (!view.focused_size) return *view.street;
    const Size size = *view.focused_size;
    return focused_street_.get({street_edition_},
                               [&] { return std::move(paint_street(context, params_, sharpest, size)); });
}

void Pane::paint_dry(const Context& context, const View& view, const Backdrop* background, Field& pixels) const {
    const Field& picture = picture_of(context, background);
    context.device.shade(pixels,
                         BakeDry{picture, *view.street, view.dry_frost, view.droplets, 1.0F / pixels.size().extent().y,
                                 grain_of(context), context.key(frost_stream)});
    lay_rain(context, view, picture, view.dry_frost, pixels);
}

void Pane::lay_rain(const Context& context, const View& view, const Field& background, const Field& frost,
                    Field& pane) const {
    if (params_.rain == 0.0F || context.is_overlay) return;
    Instances pieces;
    pieces.upload(context.device, fallen_rain(context, params_.rain));
    const Field& lens = context.shade(placement_of(view.small), lens_of(view), Format::unorm8);
    Field& trails = context.zeros(placement_of(pane), 1);
    context.device.scatter(trails, DripTrail{pieces[0], pieces[1]}, pieces.marks(Blend::over));
    Field& water = context.zeros(placement_of(pane), 3);
    context.device.scatter(water, DripWater{pieces[0], pieces[1], 1.0F / pane.size().extent().y}, pieces.marks());
    context.device.shade(pane,
                         RainOver{water, trails, water, background, *view.street, frost, lens,
                                  Vec2{1.0F, 1.0F} / context.extent, clear_optics(context, params_, params_.glow)},
                         {.blend = Blend::over});
}

const Field* Pane::dry_over_background(const Canvas& c) const {
    const Params& p = params_;
    // Labels lie on the frost, and not on the view.
    if (!c.is_overlay && c.frame.label_ground) c.frame.label_ground = frosted(*c.frame.label_ground, p);
    if (c.is_overlay || background_of(c) == nullptr) return nullptr;
    const View& seen = view(c, background_of(c), c.pixels().size);
    return &seen.dry.get({c.pixels().size, rain_key()}, [&] {
        Field& pixels = c.scratch(c.pixels(), 4, Format::unorm8);
        paint_dry(c, seen, background_of(c), pixels);
        return std::move(pixels);
    });
}

const WetPane& Pane::wet(const Canvas& c, const Beading& beading) const {
    const View& seen = view(c, background_of(c), c.pixels().size);
    return seen.wet.get(
        {c.pixels().size, c.text.id, c.ground, tint_of(c, params_), glow_of(c, params_), params_.fringe, rain_key()},
        [&] { return bake_wet(c, seen, beading); });
}

std::array<float, 6> Pane::rain_key() const {
    const Params& p = params_;
    if (p.rain == 0.0F) return {};
    return {p.rain, p.glow, p.refraction, p.meniscus, p.highlights, p.fringe};
}

BakeLens Pane::lens_of(const View& view) const {
    const Params& p = params_;
    return {.view = view.small,
            .around = view.around,
            .mist = view.misted_frost,
            .contrast = 0.0F,
            .glare = 0.0F,
            .tint = 0.0F,
            .fringe = p.fringe};
}

WetPane Pane::bake_wet(const Canvas& c, const View& view, const Beading& beading) const {
    // To be legible, a thin stroke has to be darker than a broad one, and no bright lamp may show through it.
    const float roomy = smoothstep(3.0F, 28.0F, beading.width / c.pixel());
    BakeLens lens = lens_of(view);
    lens.contrast = c.ground && !c.on_own_backdrop ? 0.72F : mix(0.7F, 0.58F, roomy);
    lens.contrast += 0.3F * std::min(glow_of(c, params_), 0.5F);  // since the glow brightens the view again
    lens.glare = mix(1.0F, 0.48F, roomy);
    lens.tint = has_bright_water(params_) ? std::max(tint_of(c, params_), 0.0F) : tint_of(c, params_);

    WetPane made;
    made.lens = std::move(c.shade(placement_of(view.small), lens, Format::unorm8));
    for (Field* layer : {&made.misted, &made.clear})
        *layer = std::move(c.scratch(c.within_area(c.pixels().size), 4, Format::unorm8));
    const Field& picture = picture_of(c, background_of(c));
    c.device.shade({&made.misted, &made.clear}, BakeWet{.background = picture,
                                                        .street = *view.street,
                                                        .focused = focused_street(c, view),
                                                        .tint = made.lens,
                                                        .misted = view.misted_frost,
                                                        .droplets = view.droplets,
                                                        .pixel = c.pixel(),
                                                        .grain = grain_of(c),
                                                        .key = c.key(frost_stream)});
    lay_rain(c, view, picture, view.misted_frost, made.misted);
    return made;
}

}  // namespace wm::vapor
