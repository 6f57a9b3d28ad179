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
constexpr float droplets_per_height = 150.0F;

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
        p.frost,      p.tint,
        p.lamps,      p.lamp_power};
    if (recipe == baked_) return;
    baked_ = recipe;

    Device& device = context_.device;
    const Vec2 canvas = frame.canvas;
    const Field street = paint_street(context_, p);
    Field view = shrunk(frame.backdrop.pixels, street, 384.0F * 216.0F, canvas);
    const Field tiny = shrunk(view, street, 128.0F * 72.0F, canvas);
    // Drops shrink the view many times over, and its fine detail would only flicker in them.
    Blur().apply(view, view, 1.3F);
    Meter total;
    total.measure(tiny, Reduction::sum);
    Field near(device, {tiny.size(), 3, Format::float16});
    device.shade(
        near, LightOf{.colour = tiny, .total = total.cell, .per_cell = 1.0F / static_cast<float>(tiny.size().area())});
    // An overlay's frost must not glow with lamps that are not behind it.
    if (is_overlay(frame)) device.clear(near, {overlay_light, overlay_light, overlay_light});
    Field far;
    Field around;
    Blur().apply(around, tiny, 7.0F);
    Blur blur;
    blur.apply(far, near, 5.0F);
    blur.apply(near, near, 0.8F);

    const std::uint32_t key = hash(context_.seed, frost_stream);
    Field thickness(device, {view.size(), 1, Format::float16});
    device.shade(thickness, FrostDepth{.canvas = canvas, .key = key});
    Field depths(device, {beading.size, 1, Format::float16});
    depths.write(beading.depths);

    const float3 frost = to_float3(p.frost_colour);
    const float3 ink = to_float3(p.ink);
    const float tint = p.tint.value_or(is_overlay(frame) ? overlay_tint : -1.0F);
    const float contrast = mix(0.72F, 0.55F, smoothstep(2.0F, 16.0F, beading.stroke / frame.pixel()));
    for (Field* layer : {&lens, &sparks}) layer->fit(device, {view.size(), 4, Format::unorm8});
    device.shade({&lens, &sparks}, BakeLenses{.view = view,
                                              .around = around,
                                              .far = far,
                                              .near = near,
                                              .thickness = thickness,
                                              .frost = frost,
                                              .density = p.frost,
                                              .ink = ink,
                                              .contrast = contrast,
                                              .tint = tint});
    for (Field* layer : {&dry, &misted, &clear}) layer->fit(device, {frame.size(), 4, Format::unorm8});
    device.shade({&dry, &misted}, BakeFrost{.far = far,
                                            .near = near,
                                            .view = near,
                                            .thickness = thickness,
                                            .depth = depths,
                                            .canvas = canvas,
                                            .pixel = frame.pixel(),
                                            .frost = frost,
                                            .density = p.frost,
                                            .grain = droplets_per_height,
                                            .ragged = std::min(0.08F * beading.stroke, 0.004F),
                                            .key = key});
    device.shade(clear, BakeClear{.view = frame.backdrop.pixels,
                                  .behind = street,
                                  .tinted = lens,
                                  .depth = depths,
                                  .canvas = canvas,
                                  .ink = ink,
                                  .margin = 0.8F * beading.stroke + 2.0F * frame.pixel(),
                                  .frequency = std::clamp(1.1F / beading.stroke, 30.0F, 160.0F),
                                  .key = key});
}

}  // namespace wm::vapor
