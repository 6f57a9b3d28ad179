#include "effects/vapor/pane.hpp"

#include "core/random.hpp"
#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/street.hpp"

namespace wm::vapor {
namespace {

constexpr float overlay_tint = 0.8F;  // nothing is known of what will lie behind
constexpr float overlay_light = 0.25F;
constexpr float3 shade{0.02F, 0.07F, 0.13F};
constexpr Colour lit_water = rgb(0xDCEEFF);
constexpr float droplets_per_height = 125.0F;

Field shrunk(const Field& picture, const Field& behind, float cells, Vec2 canvas) {
    Field small(picture.device(), {grid_of(cells, canvas), 4, Format::float16});
    picture.device().shade(
        small, Shrink{.picture = picture, .behind = behind, .cell_size = Vec2{1.0F, 1.0F} / small.size().extent()});
    return small;
}

}  // namespace

void Pane::bake(const Frame& frame, const LayoutPtr& layout, const Beading& beading) {
    const Params& p = params_;
    const Recipe recipe{
        frame.size(), frame.backdrop.edition,
        layout,       {p.ink, p.accent, p.backdrop, p.frost_colour, sky_colour(p), p.cool_colour.value_or(Colour{})},
        p.frost,      p.clearing,
        p.tint,       p.lamps,
        p.lamp_power};
    if (recipe == baked_) return;
    baked_ = recipe;

    Device& device = context_.device;
    const Vec2 canvas = frame.canvas;
    const Field street = paint_street(context_, p);
    // An overlay's drops look the same whatever it is laid on.
    const bool overlay = is_overlay(frame, context_);
    const Field nothing(device, {{1, 1}, 4, Format::unorm8});
    const Field& behind = overlay ? nothing : frame.backdrop.pixels;
    Field view = shrunk(behind, street, 384.0F * 216.0F * context_.fineness() * context_.fineness(), canvas);
    const Field tiny = shrunk(view, street, 128.0F * 72.0F, canvas);
    // Drops shrink the view many times over, and its fine detail would only flicker in them.
    Blur().apply(view, view, 1.3F);
    Meter total;
    total.measure(tiny, Reduction::sum);
    Field near(device, {tiny.size(), 3, Format::float16});
    device.shade(
        near, LightOf{.colour = tiny, .total = total.cell, .per_cell = 1.0F / static_cast<float>(tiny.size().area())});
    // An overlay's frost must not glow with lamps that are not behind it.
    if (overlay) device.clear(near, {overlay_light, overlay_light, overlay_light});
    Field far;
    Field around;
    Blur().apply(around, tiny, 7.0F);
    Blur blur;
    blur.apply(far, near, 5.0F);
    blur.apply(near, near, 1.0F);

    const std::uint32_t key = hash(context_.seed, frost_stream);
    Field thickness(device, {view.size(), 2, Format::float16});
    device.shade(thickness, FrostDepth{.canvas = canvas, .key = key});
    Field depths(device, {beading.size, 1, Format::float16});
    depths.write(beading.depths);

    const float3 frost = to_float3(p.frost_colour);
    branded = (overlay || context_.title) && is_branded(frame, context_, p.ink, usual_ink);
    const float tint = p.tint.value_or(branded ? 1.0F : (overlay ? overlay_tint : -1.0F));
    // A title over footage has no frost behind it, so its beads are lit and not dark.
    ink = tint < 0.0F ? shade : to_float3(overlay && context_.title && !branded ? lit_water : p.ink);
    roomy = smoothstep(3.0F, 28.0F, beading.stroke / frame.pixel());
    lens.fit(device, {view.size(), 4, Format::unorm8});
    device.shade(lens, BakeLens{.view = view,
                                .around = around,
                                .far = far,
                                .frost = frost,
                                .density = p.frost,
                                .contrast = mix(0.62F, 0.52F, roomy),
                                .glare = mix(1.0F, 0.48F, roomy),
                                .tint = tint});
    for (Field* layer : {&dry, &misted, &clear}) layer->fit(device, {frame.size(), 4, Format::unorm8});
    device.shade({&dry, &misted, &clear},
                 BakePanes{.view = behind,
                           .behind = street,
                           .lens = lens,
                           .far = far,
                           .near = near,
                           .thickness = thickness,
                           .depth = depths,
                           .canvas = canvas,
                           .pixel = frame.pixel(),
                           .frost = frost,
                           .density = p.frost,
                           .ink = ink,
                           .grain = droplets_per_height / std::min(std::sqrt(canvas.x), 1.0F),
                           .ragged = 0.16F * roomy * beading.stroke,
                           .frequency = std::clamp(0.6F / beading.stroke, 13.0F, 160.0F),
                           .clearing = branded ? 1.0F : mix(1.0F, p.clearing, roomy * (layout->is_crisp ? 0.5F : 1.0F)),
                           .film = tint < 0.0F ? 0.14F * roomy : 0.0F,
                           .key = key});
}

}  // namespace wm::vapor
