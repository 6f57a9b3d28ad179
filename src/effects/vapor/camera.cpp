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

}  // namespace

void Camera::draw(Frame& frame, const LayoutPtr& layout, const Beading& beading, Glass& glass, const Drips& drips,
                  Halo halo) {
    pane_.bake(frame, layout, beading);
    const bool overlay = is_overlay(frame, context_);
    const bool new_ground = std::exchange(clouded_overlay_, overlay) != overlay;
    if (std::exchange(beaded_, layout) != layout || new_ground) {
        upload_beads(beading);
        shape_cloud(frame, *layout, glass.coarse_letters());
    }
    upload_drips(frame, *layout, drips);
    const Field& weather = weather_for(frame, *layout, glass, halo);
    draw_water(frame, weather, beading.stroke);

    if (!overlay) frame.replace_backdrop(pane_.dry);
    const float veil = overlay ? (context_.title ? title_veil : overlay_veil) : 1.0F;
    const float3 white = to_float3(mix(params_.frost_colour, rgb(0xF0F8FF), 0.7F));
    frame.lay(MistOver{.weather = weather,
                       .misted = pane_.misted,
                       .glow = white,
                       .fringe = 2.4F * params_.fringe,
                       .veil = veil,
                       .speckle = overlay && context_.title ? 0.15F : 1.0F});
    frame.lay(WetOver{.letter_wetness = weather,
                      .water = water_,
                      .trail = trails_,
                      .sums = water_,
                      .misted = pane_.misted,
                      .clear = pane_.clear,
                      .lens = pane_.lens,
                      .stride = 1 + frame.size().height / 2000,
                      .bend = Vec2{params_.refraction, params_.refraction} / frame.canvas,
                      .optics = {params_.fringe, params_.meniscus, params_.highlights},
                      .ink = pane_.ink,
                      .sky = {white.x, white.y, white.z, mix(0.42F, 1.0F, pane_.roomy) * (pane_.branded ? 0.7F : 1.0F)},
                      .veil = veil});
}

void Camera::upload_beads(const Beading& beading) {
    const auto numbers_of = [](const Bead& bead) {
        return Instances::Numbers{bead.centre.x, bead.centre.y, bead.radius,    bead.birth,
                                  bead.slide.x,  bead.slide.y,  bead.swallowed, bead.weight};
    };
    letter_beads_.upload(context_.device, beading.letters, beading.letters.size(), numbers_of);
    mist_beads_.upload(context_.device, beading.mist, beading.mist.size(), numbers_of);
}

void Camera::shape_cloud(const Frame& frame, const Layout& layout, const Field& letters) {
    cloud_.fit(context_.cpu, {letters.size()});
    const float sigma = overlay_spread * layout.scale * (context_.title ? 1.25F : 1.0F);
    Field haze;
    Blur().apply(haze, letters, sigma * letters.size().extent().y);
    Meter densest;
    densest.measure(haze, Reduction::maximum);
    context_.cpu.shade(cloud_, CloudRound{.haze = haze,
                                          .densest = densest.cell,
                                          .window = is_overlay(frame, context_) ? 0.0F : 1.0F,
                                          .span = layout.canvas * (is_overlay(frame, context_) ? 0.2F / sigma : 1.7F),
                                          .key = hash(context_.seed, air_stream)});
}

void Camera::upload_drips(const Frame& frame, const Layout& layout, const Drips& drips) {
    for (std::vector<Run>* runs : {&traced_water_, &traced_trails_}) {
        runs->reserve(room_for_runs);
        runs->clear();
    }
    for (const Drip& drip : drips) {
        if (is_overlay(frame, context_) && !layout.block_at(drip.from)) continue;
        // A title's drips dry with the letter that shed them.
        const Vec2 own = own_fronts(context_.fronts(), turns_from_middle(layout.blocks[0]->ink, drip.from));
        trace(drip, frame.time, smoothstep(0.9F, 0.2F, own.y), traced_water_, traced_trails_);
    }
    const auto numbers_of = [](const Run& run) {
        return Instances::Numbers{run.tail.x, run.tail.y, run.head.x, run.head.y, run.radius, run.strength};
    };
    water_runs_.upload(context_.device, traced_water_, room_for_runs, numbers_of);
    trail_runs_.upload(context_.device, traced_trails_, room_for_runs, numbers_of);
}

const Field& Camera::weather_for(const Frame& frame, const Layout& layout, Glass& glass, Halo halo) {
    const float sigma = params_.breath_radius * layout.scale;
    weather_.fit(context_.cpu, {glass.coarse_grid(), 3});
    context_.cpu.shade(weather_, GatherWeather{.wetness = glass.wetness(),
                                               .letters = glass.coarse_letters(),
                                               .cloud = cloud_,
                                               .canvas = frame.canvas,
                                               .breath = {halo.at.x, halo.at.y, halo.at.x, halo.at.y},
                                               .sigma = sigma,
                                               .halo = params_.halo * halo.strength,
                                               .puff = 0.9F * params_.halo * context_.pulse});
    return mirror_.of(weather_, context_.device);
}

void Camera::draw_water(const Frame& frame, const Field& weather, float stroke) {
    Device& device = context_.device;
    const Vec2 canvas = frame.canvas;
    const float pixel = frame.pixel();
    trails_.fit(device, {frame.size(), 1, Format::float16});
    device.clear(trails_);
    device.scatter(trails_, RunTrail{.ends = trail_runs_.first, .brush = trail_runs_.second},
                   trail_runs_.over(canvas, Blend::over));

    water_.fit(device, {frame.size(), 3, Format::float16});
    device.clear(water_);
    device.scatter(water_,
                   GrowMist{.form = mist_beads_.first,
                            .fate = mist_beads_.second,
                            .weather = weather,
                            .trails = trails_,
                            .canvas = canvas,
                            .pixel = pixel,
                            .boldness = params_.mist * (1.0F + 0.9F * context_.pulse),
                            .residue = is_overlay(frame, context_) || context_.title ? -1.0F : 1.0F},
                   mist_beads_.over(canvas));
    device.scatter(water_,
                   GrowLetters{.form = letter_beads_.first,
                               .fate = letter_beads_.second,
                               .weather = weather,
                               .canvas = canvas,
                               .pixel = pixel,
                               .swell = 0.65F * params_.merging + 0.6F * context_.pulse,
                               .per_size = 4.0F / std::min(stroke, 0.03F)},
                   letter_beads_.over(canvas));
    device.scatter(water_, RunWater{.ends = water_runs_.first, .brush = water_runs_.second, .pixel = pixel},
                   water_runs_.over(canvas));
}

}  // namespace wm::vapor
