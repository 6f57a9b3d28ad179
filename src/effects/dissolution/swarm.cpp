#include "effects/dissolution/swarm.hpp"

#include <bit>

#include "core/random.hpp"
#include "effects/dissolution/kernels.hpp"
#include "effects/toolkit/stipple.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::dissolution {
namespace {

enum Stream : std::uint32_t { nature_stream, cloud_stream, order_stream, spark_stream };

constexpr double breaths_a_second = 0.22;
constexpr float gathering_rate = 45.0F;  // a second
constexpr float sparks_a_beat = 0.05F;   // the share that a full beat sets alight
constexpr float title_sparks = 0.025F;   // the share of a held title that drifts off in a second
constexpr double burning_time = 3.2;     // seconds of flight that a title's exit holds
constexpr double most_haste = 6.0;       // past which the threads' pull would overshoot

}  // namespace

// By the geometric mean of its sides, which is 0.52 for six capitals across a wide frame.
Site Site::of(const Shape& shape) {
    return {shape.ink.centre(), std::clamp(std::sqrt(shape.ink.width * shape.ink.height) / 0.52F, 0.1F, 1.3F)};
}

Air Air::at(double time, const Site& site, const Shape& word, const Params& params, const Context& context) {
    const std::optional<Title>& title = context.title;
    const bool is_leaving = title && title->left() > 0.0F;
    // Embers that are on their way down keep to their threads, and each word has its own.
    if (title && title->is_arriving())
        time = title->start + 97.0 * word.ink.width + 3.0 * static_cast<double>(word.clusters.size());
    return {.site = {site.centre.x, site.centre.y, site.scale, params.rise < 0.0F ? -1.0F : 1.0F},
            .threads = {params.thread_spacing, params.coil, std::abs(params.rise), params.loose},
            .eddy_scroll = context.lap.scrolled(time, {0.4F, 0.25F}),
            .stream_scroll = context.lap.scrolled(time, {0.05F, -0.25F}),
            .key = hash(context.seed, nature_stream),
            .sweep = sweep_over(word),
            .fronts = context.fronts(),
            .haste =
                is_leaving ? static_cast<float>(burning_time / std::max(title->out, burning_time / most_haste)) : 1.0F};
}

// Nearly square, as a GPU limits each side.
Size Swarm::grid() const {
    const int width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(params_.particles))));
    return {width, (params_.particles + width - 1) / width};
}

float Swarm::settle_on(const Shape& shape) {
    Stipple homes = stipple(shape, params_.particles);
    // In strict order from the left, a word would form with straight seams where the last one had gaps.
    const auto reach = static_cast<std::uint32_t>(homes.points.size() / 40 + 1);
    for (std::uint32_t rank = 0; rank + reach < homes.points.size(); ++rank) {
        std::swap(homes.points[rank], homes.points[rank + hash(context_.seed, order_stream, 0, rank) % reach]);
    }
    std::vector<float> values;
    values.reserve(2 * grid().area());
    for (std::size_t cell = 0; cell < grid().area(); ++cell) {
        const Vec2 point = homes.points[std::min(cell, homes.points.size() - 1)];
        values.insert(values.end(), {point.x, point.y});
    }
    home.fit(context_.device, {grid(), 2});
    home.write(values);
    return homes.spacing;
}

void Swarm::scatter(bool as_cloud) {
    heat = Field(context_.device, {grid()});
    motion.fit(context_.device, {grid(), 4});
    context_.device.shade(motion, ScatterCloud{.home = home,
                                               .canvas = context_.canvas(),
                                               .scatter = as_cloud ? 1.0F : 0.0F,
                                               .key = hash(context_.seed, cloud_stream)});
}

void Swarm::recount(int count) {
    if (count == params_.particles) return;
    heat = Field(context_.device, {grid()});
    next_motion_.fit(context_.device, {grid(), 4});
    const float ratio = static_cast<float>(count) / static_cast<float>(params_.particles);
    context_.device.shade(next_motion_, InheritMotion{.motion = motion, .ratio = ratio});
    std::swap(motion, next_motion_);
}

void Swarm::condense(const Air& air) {
    next_motion_.fit(context_.device, motion.spec());
    context_.device.shade({&next_motion_, &heat}, Condense{.motion = motion,
                                                           .home = home,
                                                           .site = air.site,
                                                           .threads = air.threads,
                                                           .fineness = params_.turbulence_scale,
                                                           .gathering = params_.gathering,
                                                           .stream_scroll = air.stream_scroll,
                                                           .sweep = air.sweep,
                                                           .fronts = air.fronts,
                                                           .limit = params_.heat_limit,
                                                           .key = air.key});
    std::swap(motion, next_motion_);
}

void Swarm::step(const Air& air, const Tick& tick, float firmness, bool forming) {
    Device& device = context_.device;
    next_heat_.fit(device, heat.spec());
    next_motion_.fit(device, motion.spec());

    const float haste = context_.haste();
    const float spring = params_.spring * firmness * haste * haste;
    const Stroke stroke = tick.pointer.value_or(Stroke{});
    device.shade(next_heat_, Warm{.motion = motion,
                                  .heat = heat,
                                  .stroke = {stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y},
                                  .sigma = 0.5F * params_.heat_radius * air.site.z,
                                  .rate = tick.pointer ? params_.heat_rate * haste : 0.0F,
                                  .cooling = params_.cooling * haste * (forming ? forming_chill : 1.0F),
                                  .limit = params_.heat_limit});
    std::swap(heat, next_heat_);
    if (const float beat = tick.beat(); beat > 0.0F || context_.title) {
        device.shade(next_heat_,
                     Kindle{.heat = heat,
                            .home = home,
                            .beat = {beat, std::max(sparks_a_beat * beat, title_sparks * tick_seconds)},
                            .sweep = air.sweep,
                            .fronts = air.fronts,
                            .limit = params_.heat_limit,
                            .key = air.key,
                            .beat_key = hash(context_.seed, spark_stream, context_.lap.within(tick.index))});
        std::swap(heat, next_heat_);
    }

    const float gathering = 1.0F - kept_per_tick(gathering_rate * air.haste * params_.gathering * params_.gathering);
    device.shade(next_motion_, Move{.motion = motion,
                                    .heat = heat,
                                    .home = home,
                                    .site = air.site,
                                    // The drag follows the root of the spring, so that a weak one is damped alike.
                                    .homing = {spring, params_.cold_drag * std::sqrt(firmness) * haste,
                                               params_.hot_drag, params_.release},
                                    .lift = {params_.buoyancy, params_.turbulence, params_.turbulence_scale, gathering},
                                    .threads = air.threads,
                                    .sway = {params_.breath, context_.lap.angle(tick.time(), breaths_a_second)},
                                    .eddy_scroll = air.eddy_scroll,
                                    .stream_scroll = air.stream_scroll,
                                    .haste = air.haste,
                                    .key = air.key});
    std::swap(motion, next_motion_);
}

const Field& Swarm::displaced(float scale) {
    displaced_.fit(context_.device, heat.spec());
    context_.device.shade(displaced_, CountDisplaced{.motion = motion,
                                                     .home = home,
                                                     .least_distance = params_.displaced_distance * scale,
                                                     .count = params_.particles});
    return displaced_;
}

}  // namespace wm::dissolution
