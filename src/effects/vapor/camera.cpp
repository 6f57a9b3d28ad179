#include "effects/vapor/camera.hpp"

#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr int beads_in_a_row = 256;
constexpr Size run_grid{std::tuple_size_v<Drips>, most_runs};
constexpr float overlay_veil = 0.62F;

Rect ink_of(const Layout& layout) {
    Rect all = layout.blocks.front()->ink;
    for (const ShapePtr& block : layout.blocks) {
        const Vec2 corner{std::min(all.x, block->ink.x), std::min(all.y, block->ink.y)};
        all = {corner.x, corner.y, std::max(all.right(), block->ink.right()) - corner.x,
               std::max(all.bottom(), block->ink.bottom()) - corner.y};
    }
    return all;
}

}  // namespace

void Camera::draw(Frame& frame, const LayoutPtr& layout, const Beading& beading, const Field& wetness,
                  const Drips& drips, Halo halo) {
    pane_.bake(frame, layout, beading);
    if (std::exchange(beaded_, layout) != layout) upload_beads(beading.beads);
    upload_drips(drips, frame.time);
    const Field& weather = weather_for(frame, *layout, wetness, halo);
    draw_water(frame, weather);

    const float stroke = beading.stroke / frame.pixel();
    if (!is_overlay(frame)) frame.replace_backdrop(pane_.dry);
    frame.lay(Photograph{.weather = weather,
                         .water = water_,
                         .trail = trails_,
                         .sums = water_,
                         .misted = pane_.misted,
                         .clear = pane_.clear,
                         .lens = pane_.lens,
                         .stride = 1 + frame.size().height / 2000,
                         .bend = Vec2{params_.refraction, params_.refraction} / frame.canvas,
                         .optics = {params_.fringe, params_.meniscus, params_.highlights},
                         .ink = to_float3(params_.ink),
                         .frost = to_float3(params_.frost_colour),
                         .glow = to_float3(mix(params_.accent, params_.frost_colour, 0.6F)),
                         // A stroke of a few pixels has no room for patches of frost.
                         .clearing = mix(1.6F, params_.clearing, smoothstep(3.0F, 11.0F, stroke)),
                         .veil = is_overlay(frame) ? overlay_veil : 1.0F});
}

void Camera::upload_beads(const std::vector<Bead>& beads) {
    beads_.count = static_cast<int>(beads.size());
    const FieldSpec spec{{beads_in_a_row, beads_.count / beads_in_a_row + 1}, 4};
    std::vector<float> forms;
    std::vector<float> fates;
    for (const Bead& bead : beads) {
        forms.insert(forms.end(), {bead.centre.x, bead.centre.y, bead.radius, bead.birth});
        fates.insert(fates.end(), {bead.slide.x, bead.slide.y, bead.swallowed, bead.on_letter});
    }
    for (auto [field, values] : {std::pair{&beads_.first, &forms}, std::pair{&beads_.second, &fates}}) {
        field->fit(context_.device, spec);
        values->resize(spec.value_count());
        field->write(*values);
    }
}

void Camera::upload_runs(Instances& target, const std::vector<Run>& runs) {
    target.count = static_cast<int>(runs.size());
    target.first.fit(context_.device, {run_grid, 4});
    target.second.fit(context_.device, {run_grid, 2});
    auto& [ends, brushes] = values_;
    ends.assign(target.first.spec().value_count(), 0.0F);
    brushes.assign(target.second.spec().value_count(), 0.0F);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Run& run = runs[index];
        std::ranges::copy(std::array{run.tail.x, run.tail.y, run.head.x, run.head.y}, &ends[4 * index]);
        std::ranges::copy(std::array{run.radius, run.strength}, &brushes[2 * index]);
    }
    target.first.write(ends);
    target.second.write(brushes);
}

void Camera::upload_drips(const Drips& drips, double time) {
    for (std::vector<Run>* runs : {&traced_water_, &traced_trails_}) {
        runs->reserve(run_grid.area());
        runs->clear();
    }
    for (const Drip& drip : drips) trace(drip, time, traced_water_, traced_trails_);
    upload_runs(water_runs_, traced_water_);
    upload_runs(trail_runs_, traced_trails_);
}

const Field& Camera::weather_for(const Frame& frame, const Layout& layout, const Field& wetness, Halo halo) {
    const float sigma = params_.breath_radius * layout.scale;
    weather_.fit(context_.cpu, {wetness.size(), 2});
    context_.cpu.shade(weather_, GatherWeather{.wetness = wetness,
                                               .canvas = frame.canvas,
                                               .text = to_float4(ink_of(layout)),
                                               .reach = is_overlay(frame) ? 0.17F * layout.scale : 1e6F,
                                               .breath = {halo.at.x, halo.at.y, halo.at.x, halo.at.y},
                                               .sigma = 0.6F * sigma,
                                               .halo = params_.halo * halo.strength});
    return mirror_.of(weather_, context_.device);
}

void Camera::draw_water(const Frame& frame, const Field& weather) {
    Device& device = context_.device;
    const auto all_of = [&](const Instances& instances, Blend blend) {
        return ScatterOptions{
            .grid = instances.first.size(), .count = instances.count, .extent = frame.canvas, .blend = blend};
    };
    trails_.fit(device, {frame.size(), 1, Format::float16});
    device.clear(trails_);
    device.scatter(trails_, RunTrail{.ends = trail_runs_.first, .brush = trail_runs_.second},
                   all_of(trail_runs_, Blend::over));

    water_.fit(device, {frame.size(), 3, Format::float16});
    device.clear(water_);
    device.scatter(water_,
                   GrowBead{.form = beads_.first,
                            .fate = beads_.second,
                            .weather = weather,
                            .trails = trails_,
                            .canvas = frame.canvas,
                            .pixel = frame.pixel(),
                            .swell = 0.45F * params_.merging - 0.08F,
                            .mist = params_.mist,
                            .residue = is_overlay(frame) ? -1.0F : 1.0F},
                   all_of(beads_, Blend::add));
    device.scatter(water_, RunWater{.ends = water_runs_.first, .brush = water_runs_.second, .pixel = frame.pixel()},
                   all_of(water_runs_, Blend::add));
}

}  // namespace wm::vapor
