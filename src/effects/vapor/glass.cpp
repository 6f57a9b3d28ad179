#include "effects/vapor/glass.hpp"

#include <numbers>

#include "core/random.hpp"
#include "effects/toolkit/timing.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr float fog_density = 0.6F;
constexpr float breath_reach = 1.3F;   // sigmas beyond its passage, for a long breath
constexpr float billow_height = 0.3F;  // the fog line ends this far above the frame, so that its edge leaves it

}  // namespace

Size Glass::coarse_grid() const { return grid_of(128.0F * 128.0F, context_.canvas()); }

Size Glass::grid() const {
    const auto finer = static_cast<int>(4.0F * context_.fineness());
    return {finer * coarse_grid().width, finer * coarse_grid().height};
}

void Glass::make_dry() { moisture = Field(context_.cpu, {grid()}); }

void Glass::adapt() { resize(moisture, grid()); }

void Glass::print(const LayoutPtr& layout) {
    if (layout == layout_) return;
    layout_ = layout;
    Device& cpu = context_.cpu;
    Field letters(cpu, {grid(), 1, Format::unorm8});
    letters.write(layout->draw(grid()).pixels);
    for (Field* field : {&uptake_, &next_}) field->fit(cpu, {grid()});
    for (Field* field : {&humid_, &wetness_}) field->fit(cpu, {coarse_grid()});
    cpu.shade(uptake_, Nucleate{.letters = letters, .nucleation = params_.nucleation});
    coarsen(coarse_letters_, letters);
}

void Glass::condense(const Air& air) {
    Device& cpu = context_.cpu;
    const float sigma = params_.breath_radius * layout_->scale;
    if (air.block_strength > 0.0F || air.fog_height > 0.0F) {
        cpu.shade(humid_, HumidAir{.canvas = layout_->canvas,
                                   .block = to_float4(air.block),
                                   .margin = breath_reach * sigma,
                                   .strength = air.block_strength,
                                   .fog_line = mix(1.0F, -billow_height, air.fog_height),
                                   .fog = fog_density * smoothstep(0.0F, 0.05F, air.fog_height),
                                   .scroll = context_.lap.scrolled(air.time, {0.03F, 0.12F}),
                                   .key = hash(context_.seed, air_stream)});
    } else {
        cpu.clear(humid_);
    }

    const Stroke stroke = air.breath.value_or(Stroke{});
    cpu.shade(next_,
              Condense{.moisture = moisture,
                       .uptake = uptake_,
                       .humid = humid_,
                       .canvas = layout_->canvas,
                       .stroke = {stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y},
                       .sigma = air.breath ? sigma : 0.0F,
                       .dose = std::max(params_.breath_rate * context_.haste() * tick_seconds, air.gust),
                       .keep = kept_per_tick(std::numbers::ln2_v<float> / params_.half_life * context_.haste())});
    std::swap(moisture, next_);
}

void Glass::settle() {
    context_.cpu.shade(next_, Settle{.moisture = moisture,
                                     .threshold = params_.gravity_threshold,
                                     .gravity = params_.gravity * tick_seconds * context_.fineness(),
                                     .coalescence = params_.coalescence * tick_seconds});
    std::swap(moisture, next_);
}

void Glass::dry(Vec2 fronts, bool round_text) {
    context_.cpu.shade(humid_,
                       TitleWetness{.canvas = layout_->canvas,
                                    .block = to_float4(layout_->blocks[0]->ink.grown(round_text ? 0.0F : 100.0F)),
                                    .margin = title_reach * layout_->scale,
                                    .fineness = 5.0F / layout_->scale,
                                    .sweep = sweep_from_middle(layout_->blocks[0]->ink),
                                    .fronts = fronts,
                                    .key = hash(context_.seed, air_stream)});
    context_.cpu.shade(next_, DryTo{.moisture = moisture, .uptake = uptake_, .most = humid_});
    std::swap(moisture, next_);
}

const Field& Glass::wetness() {
    coarsen(coarse_, moisture);
    context_.cpu.shade(wetness_,
                       Saturation{.moisture = coarse_, .letters = coarse_letters_, .nucleation = params_.nucleation});
    return wetness_;
}

void Glass::coarsen(Field& target, const Field& source) {
    halved_.fit(context_.cpu, {{source.size().width / 2, source.size().height / 2}});
    target.fit(context_.cpu, {coarse_grid()});
    resample(halved_, source);
    resample(target, halved_);
    blur_.apply(target, target, 1.2F);
}

}  // namespace wm::vapor
