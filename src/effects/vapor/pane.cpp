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
        p.lamp_power, p.fringe};
    if (recipe == baked_) return;
    baked_ = recipe;

    Device& device = context_.device;
    const Vec2 canvas = frame.canvas;
    // An overlay's drops look the same whatever it is laid on.
    const bool overlay = is_overlay(frame, context_);
    const Field nothing(device, {{1, 1}, 4, Format::unorm8});
    const Field& behind = overlay ? nothing : frame.backdrop.pixels;
    // It shows wherever the backdrop does not, and Vapor's own backdrop is the street already.
    const Field street = frame.backdrop.is_effects_own ? Field(device, nothing.spec()) : paint_street(context_, p);
    const float cells = 192.0F * 108.0F * context_.fineness() * context_.fineness();
    Field view = shrunk(behind, street, cells, canvas);
    const Field tiny = shrunk(view, street, 128.0F * 72.0F, canvas);
    // Drops shrink the view many times over, and its fine detail would only flicker in them.
    Blur().apply(view, view, 0.6F);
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
    const float3 frost = to_float3(p.frost_colour);
    Field dry_frost(device, {grid_of(4.0F * cells, canvas), 4, Format::float16});
    Field misted_frost(device, dry_frost.spec());
    device.shade({&dry_frost, &misted_frost},
                 BakeFrost{.far = far, .near = near, .canvas = canvas, .frost = frost, .density = p.frost, .key = key});
    Field depths(device, {beading.size, 1, Format::float16});
    depths.write(beading.depths);

    const std::optional<Ground>& ground = context_.ground;
    const Colour default_ink = overlay && context_.title && ground ? ground->legible_ink(usual_ink) : usual_ink;
    const bool branded = (overlay || context_.title) && is_branded(frame, context_, p.ink, default_ink);
    const float tint = p.tint.value_or(branded ? 1.0F : (overlay ? overlay_tint : -1.0F));
    // A title over footage has no frost behind it, so its beads are lit and not dark.
    const Colour lit_beads = ground ? ground->legible_ink(lit_water) : lit_water;
    ink = tint < 0.0F ? shade : to_float3(overlay && context_.title && !branded ? lit_beads : p.ink);
    // A stroke of a few pixels has no room for crescents, or for patches of frost. But without light in their beads,
    // small letters look printed, so those that are clear glass get it as soon as it can be seen.
    const float stroke = beading.stroke / frame.pixel();
    const float roomy = smoothstep(3.0F, 28.0F, stroke);
    const float lit = tint < 0.0F ? smoothstep(2.5F, 8.0F, stroke) : 0.0F;
    crescent = mix(0.42F, 1.0F, std::max(roomy, 0.66F * lit)) * (branded ? 0.7F : 1.0F);
    sparkle = lit * smoothstep(22.0F, 10.0F, stroke);
    lens.fit(device, {view.size(), 4, Format::unorm8});
    device.shade(lens, BakeLens{.view = view,
                                .around = around,
                                .far = far,
                                .frost = frost,
                                .density = p.frost,
                                .contrast = ground && !frame.backdrop.is_effects_own ? 0.7F : mix(0.62F, 0.52F, roomy),
                                .glare = mix(1.0F, 0.48F, roomy),
                                .tint = tint,
                                .fringe = p.fringe});
    for (Field* layer : {&dry, &misted, &clear}) layer->fit(device, {frame.size(), 4, Format::unorm8});
    device.shade({&dry, &misted, &clear},
                 BakePanes{.view = behind,
                           .behind = street,
                           .tint = lens,
                           .dry = dry_frost,
                           .misted = misted_frost,
                           .depth = depths,
                           .canvas = canvas,
                           .pixel = frame.pixel(),
                           .ink = ink,
                           .grain = droplets_per_height / std::min(std::sqrt(canvas.x), 1.0F),
                           .ragged = 0.16F * roomy * beading.stroke,
                           .frequency = std::clamp(0.6F / beading.stroke, 13.0F, 160.0F),
                           .clearing = branded ? 1.0F : mix(1.0F, p.clearing, roomy * (layout->is_crisp ? 0.5F : 1.0F)),
                           .film = tint < 0.0F ? std::max(0.14F * roomy, 0.18F * sparkle) : 0.0F,
                           .key = key});
}

}  // namespace wm::vapor
