#include "effects/thermal/plate.hpp"

#include <numbers>

#include "core/random.hpp"
#include "effects/thermal/kernels.hpp"
#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::thermal {
namespace {

enum Stream : std::uint32_t { metal_stream, wind_stream, swell_stream };

// Of the limit of 1/4, this leaves room enough that the finest ripple dies out instead of flickering.
constexpr float safe_spread = 0.22F;
constexpr float beat_dose = 0.24F;
constexpr float beat_limit = 0.7F;  // the heat that beats approach
constexpr int most_sub_steps = 256;

}  // namespace

void Plate::make_cold() { heat = Field(context_.device, {grid()}); }

void Plate::adapt() { resize(heat, grid()); }

void Plate::scale_to(float scale) {
    Device& device = context_.device;
    if (scale == scale_ && params_.unevenness == unevenness_ && context_.canvas() == canvas_) return;
    scale_ = scale;
    unevenness_ = params_.unevenness;
    canvas_ = context_.canvas();
    for (Field* field : {&conductivity_, &uptake_, &next_}) field->fit(device, {grid()});
    device.shade(
        {&conductivity_, &uptake_},
        CastMetal{.span = canvas_ / scale, .unevenness = unevenness_, .key = hash(context_.seed, metal_stream)});
}

template <typename Call>
void Plate::advance(const Call& call) {
    context_.device.shade(next_, call);
    std::swap(heat, next_);
}

void Plate::touch(Stroke stroke, float strength) {
    advance(Touch{.heat = heat,
                  .uptake = uptake_,
                  .canvas = canvas_,
                  .stroke = {stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y},
                  .sigma = params_.heat_radius * scale_,
                  .dose = strength * context_.haste() * params_.heat_rate * tick_seconds,
                  .limit = params_.heat_limit});
}

void Plate::wander(double time) {
    swell_.fit(context_.device, {{(grid().width + 3) / 4, (grid().height + 3) / 4}});
    context_.device.shade(swell_, Wander{.span = canvas_ / scale_,
                                         .scroll = context_.lap.scrolled(time, {-0.3F, 0.25F}),
                                         .unevenness = unevenness_,
                                         .key = hash(context_.seed, swell_stream)});
}

void Plate::brand(const Field& blanket, const Field& halo, float4 sweep, double time) {
    wander(time);
    const Title& title = *context_.title;
    const bool is_leaving = title.left() > 0.0F;
    const double seconds = is_leaving ? title.out : title.in;
    // Through the hold the plate is left to itself, but for the thermostat.
    const Vec2 shares = is_leaving || title.is_arriving()
                            ? Vec2{share_per_tick(30.0F, seconds), share_per_tick(is_leaving ? 3.0F : 6.0F, seconds)}
                            : Vec2{std::min(0.2F + 0.1F / params_.half_life + params_.updraught, 1.0F), 0.0F};
    advance(Brand{.heat = heat,
                  .uptake = uptake_,
                  .blanket = blanket,
                  .halo = halo,
                  .swell = swell_,
                  .canvas = canvas_,
                  .sweep = sweep,
                  .fronts = title.fronts(),
                  .level = params_.develop_heat,
                  .shares = shares});
}

void Plate::strike(const Field& blanket, const Field& halo, float strength) {
    advance(Strike{.heat = heat, .blanket = blanket, .halo = halo, .dose = beat_dose * strength, .limit = beat_limit});
}

void Plate::develop(const Field& blanket, float rate, double time) {
    wander(time);
    // Aim above the level by what leaks away meanwhile, so that it is reached whatever the half-life.
    const float leak = 1.0F - kept_per_tick(std::numbers::ln2_v<float> / params_.half_life);
    const float share = 1.0F - kept_per_tick(rate * (1.0F + 20.0F * leak + 4.0F * params_.updraught));
    advance(Develop{.heat = heat,
                    .uptake = uptake_,
                    .blanket = blanket,
                    .swell = swell_,
                    .level = params_.develop_heat * (1.0F + leak / (share + leak)),
                    .share = share});
}

void Plate::flow(double time, float chill, float draught) {
    draught += params_.updraught;
    if (draught > 0.0F) {
        advance(CarryUpward{.heat = heat,
                            .span = canvas_ / scale_,
                            .step_in_uv = Vec2{1.0F / canvas_.x, 1.0F} * (draught * scale_ * tick_seconds),
                            .scroll = context_.lap.scrolled(time, {0.2F, 3.6F * draught}),
                            .key = hash(context_.seed, wind_stream)});
    }

    const Vec2 cells_per_unit = grid().extent() / canvas_;
    const Vec2 spread = cells_per_unit * cells_per_unit * (params_.diffusivity * scale_ * scale_ * tick_seconds);
    const float needed = (1.0F + unevenness_) * std::max(spread.x, spread.y) / safe_spread;
    const int steps = std::clamp(static_cast<int>(std::ceil(needed)), 1, most_sub_steps);
    const float rate = std::numbers::ln2_v<float> / params_.half_life + chill;
    for (int step = 0; step < steps; ++step) {
        advance(HeatStep{.heat = heat,
                         .conductivity = conductivity_,
                         .spread = spread / std::max(static_cast<float>(steps), needed),
                         .keep = kept_per_tick(rate / static_cast<float>(steps))});
    }
}

}  // namespace wm::thermal
