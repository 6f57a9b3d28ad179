#include "effects/vapor/camera.hpp"

#include "core/random.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/street.hpp"

namespace wm::vapor {
namespace {

constexpr std::size_t room_for_runs = std::tuple_size_v<Drips> * most_runs;
// The most that an overlay's mist covers. Dark letters need it to stand out from dark footage.
constexpr float overlay_veil = 0.66F;
constexpr float title_veil = 0.24F;
constexpr float overlay_spread = 0.065F;  // sigma of the mist round the text, at a scale of 1

// Roughly what frosted() in pane.glsl leaves of a view.
Ground frosted(const Ground& view, const Params& params) {
    const float own = luminance(params.frost_colour) * params.frost;
    const auto through = [&](float light) { return mix(own, 1.0F, 1.0F - std::exp(-2.1F * light)); };
    return {0.7F * through(0.5F * view.darkest), through(view.median), through(view.lightest)};
}

}  // namespace

void Camera::draw(Frame& frame, const LayoutPtr& layout, const Beading& beading, Glass& glass, const Drips& drips,
                  Halo halo) {
    pane_.bake(frame, layout, beading);
    const bool overlay = is_overlay(frame, context_);
    const bool new_ground = std::exchange(clouded_overlay_, overlay) != overlay;
    if (std::exchange(beaded_, layout) != layout || new_ground) {
        beads_.upload(context_.device, beading.beads);
        shape_cloud(frame, *layout, glass.coarse_letters());
    }
    upload_drips(frame, *layout, drips);
    gather_weather(frame, *layout, glass, halo);
    draw_water(frame, beading, glass.coarse_grid());

    if (!overlay) frame.replace_backdrop(pane_.dry);
    if (!overlay && frame.label_ground) frame.label_ground = frosted(*frame.label_ground, params_);
    const float3 white = to_float3(mix(params_.frost_colour, rgb(0xF0F8FF), 0.7F));
    const Vec2 bend = Vec2{params_.refraction, params_.refraction} / frame.canvas;
    frame.lay(WetOver{.weather = weather_,
                      .water = water_,
                      .trail = trails_,
                      .sums = water_,
                      .misted_pane = pane_.misted,
                      .clear_pane = pane_.clear,
                      .lens = pane_.lens,
                      .optics = {bend.x, bend.y, params_.meniscus, params_.highlights},
                      .ink = pane_.ink,
                      .sky = {white.x, white.y, white.z, pane_.crescent},
                      .sparkle = pane_.sparkle,
                      .fringe = params_.fringe,
                      .veil = overlay ? (context_.title ? title_veil : overlay_veil) : 1.0F,
                      .speckle = overlay && context_.title ? 0.15F : 1.0F});
}

void Camera::shape_cloud(const Frame& frame, const Layout& layout, const Field& letters) {
    cloud_.fit(context_.cpu, {letters.size(), 2});
    const float sigma = overlay_spread * layout.scale * (context_.title ? 1.25F : 1.0F);
    Field haze;
    Blur().apply(haze, letters, sigma * letters.size().extent().y);
    Meter densest;
    densest.measure(haze, Reduction::maximum);
    context_.cpu.shade(cloud_, CloudRound{.letters = letters,
                                          .haze = haze,
                                          .densest = densest.cell,
                                          .window = is_overlay(frame, context_) ? 0.0F : 1.0F,
                                          .span = layout.canvas * (is_overlay(frame, context_) ? 0.2F / sigma : 1.7F),
                                          .key = hash(context_.seed, air_stream)});
}

void Camera::upload_drips(const Frame& frame, const Layout& layout, const Drips& drips) {
    traced_.reserve(room_for_runs);
    traced_.clear();
    for (const Drip& drip : drips) {
        if (is_overlay(frame, context_) && !layout.block_at(drip.from)) continue;
        // A title's drips dry with the letter that shed them.
        const Vec2 own = own_fronts(context_.fronts(), turns_from_middle(layout.blocks[0]->ink, drip.from));
        trace(drip, frame.time, smoothstep(0.9F, 0.2F, own.y), traced_);
    }
    runs_.upload(context_.device, traced_);
}

void Camera::gather_weather(const Frame& frame, const Layout& layout, Glass& glass, Halo halo) {
    Device& device = context_.device;
    const float sigma = params_.breath_radius * layout.scale;
    weather_.fit(device, {glass.coarse_grid(), 3, Format::float16});
    device.shade(weather_, GatherWeather{.wetness = shown_wetness_.of(glass.wetness(), device),
                                         .cloud = shown_cloud_.of(cloud_, device),
                                         .canvas = frame.canvas,
                                         .mouth = halo.at,
                                         .falloff = -0.5F / (sigma * sigma),
                                         .halo = params_.halo * halo.strength,
                                         .puff = 0.9F * params_.halo * context_.pulse});
}

void Camera::draw_water(const Frame& frame, const Beading& beading, Size coarse_grid) {
    Device& device = context_.device;
    const Vec2 canvas = frame.canvas;
    const float pixel = frame.pixel();
    swept_.fit(device, {{2 * coarse_grid.width, 2 * coarse_grid.height}, 1, Format::float16});
    trails_.fit(device, {frame.size(), 1, Format::float16, Lifetime::transient});
    water_.fit(device, {frame.size(), 3, Format::float16, Lifetime::transient});
    for (Field* layer : {&swept_, &trails_}) {
        device.clear(*layer);
        device.scatter(*layer, RunTrail{.ends = runs_.first, .brush = runs_.second}, runs_.over(canvas, Blend::over));
    }
    device.clear(water_);
    device.scatter(water_,
                   GrowBeads{.form = beads_.first,
                             .fate = beads_.second,
                             .weather = weather_,
                             .trails = swept_,
                             .letter_count = static_cast<float>(beading.letter_count),
                             .canvas = canvas,
                             .pixel = pixel,
                             .swell = 0.65F * params_.merging + 0.6F * context_.pulse,
                             .per_size = 4.0F / std::min(beading.stroke, 0.03F),
                             .mist = params_.mist * (1.0F + 0.9F * context_.pulse),
                             .residue = is_overlay(frame, context_) || context_.title ? -1.0F : 1.0F},
                   beads_.over(canvas));
    device.scatter(water_, RunWater{.ends = runs_.first, .brush = runs_.second, .pixel = pixel}, runs_.over(canvas));
}

}  // namespace wm::vapor
