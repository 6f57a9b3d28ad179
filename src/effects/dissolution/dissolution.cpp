// What moves the particles and the smoke.
#include "effects/dissolution/dissolution.hpp"

namespace wm::dissolution {
namespace {

enum Stream : std::uint32_t { traits_stream, cloud_stream, spark_stream = 3 };  // Particles takes the one between

constexpr float easing_rate = 1.2F;  // a second: slow enough that threads in the air bend and do not snap
constexpr double breaths_a_second = 0.22;
constexpr float gathering_rate = 45.0F;  // a second
constexpr float sparks_a_beat = 0.05F;   // the share that a full beat sets alight
constexpr float title_sparks = 0.025F;   // the share of a held title that drifts off in a second
constexpr float poster_sparks = 0.16F;
constexpr double burning_time = 3.2;          // seconds of flight that a title's exit holds
constexpr double most_speedup = 6.0;          // past which the threads' pull would overshoot
constexpr float sampled_particles = 6000.0F;  // about this many stand for all in a whole frame's glow and smoke
constexpr float smoke_fading = 1.3F;          // a second
constexpr TickIndex count_period = 30;
constexpr float formed_share = 0.5F;  // a word has formed once at most this much of `dissolved_share` is displaced

}  // namespace

void Dissolution::step(const Step& s) {
    follow_text(s);
    const Flow flow = flow_at(s);
    const Field& progress = progress_of_particles(s);
    if (s.is_timed && s.progress.is_arriving()) {
        swarm.motion.update_with(heat, Condense{swarm.motion, swarm.home, progress, flow, gathering, heat_limit});
    } else if (!s.is_first) {
        warm_and_move(s, flow, progress);
    } else if (!s.is_timed && opening > 0.0F) {
        swarm.motion.update(Cloud{s.extent, s.key(cloud_stream)});
    }
    shed_smoke(s, flow, progress);
    count_displaced(s);
}

void Dissolution::follow_text(const Step& s) {
    const float former_spacing = std::max(swarm.spacing(), 1e-9F);
    // A count that is on its way would be a share of another number.
    if (particles != swarm.count()) displaced_count.forget();
    if (s.is_new_text && swarm.settle(s, particles)) {
        state.formed.reset();
        displaced_count.forget();
        // Each title, and each word, comes down threads of its own.
        state.entrance_time = s.progress.start + 97.0 * s.text.ink.width + 3.0 * s.text.shape().clusters.size();
    } else if (s.is_new_text) {
        state.spacing *= swarm.spacing() / former_spacing;  // at once, as the letters themselves have changed size
    }
    const float easing = s.is_first ? 1.0F : 1.0F - kept_per_tick(easing_rate);
    state.centre = mix(state.centre, s.text.ink.centre(), easing);
    state.scale = mix(state.scale, scale_of(s.text.ink), easing);
    state.spacing = mix(state.spacing, swarm.spacing(), easing);
}

Flow Dissolution::flow_at(const Moment& moment) const {
    const Progress& progress = moment.progress;
    // Embers that are on their way down keep to their threads.
    const double time = moment.is_timed && progress.is_arriving() ? state.entrance_time : moment.time;
    return {.centre = state.centre,
            .scale = state.scale,
            .direction = rise < 0.0F ? -1.0F : 1.0F,
            .spacing = thread_spacing,
            .coil = coil,
            .speed = std::abs(rise),
            .loose = loose,
            .fineness = turbulence_scale,
            .eddy_scroll = moment.loop.scrolled(time, {0.4F, 0.25F}),
            .stream_scroll = moment.loop.scrolled(time, {0.05F, -0.25F}),
            .speedup =
                static_cast<float>(progress.left() > 0.0F ? std::min(burning_time / progress.out, most_speedup) : 1.0),
            .key = moment.key(traits_stream)};
}

// See particle_progress. Outside an entrance or an exit, one cell stands for all.
const Field& Dissolution::progress_of_particles(const Moment& moment) const {
    if (moment.progress.arrived() == 1.0F && moment.progress.left() == 0.0F)
        return moment.shade(moment.whole({1, 1}), HeldProgress{});
    return moment.shade(
        placement_of(swarm.home),
        ParticleProgress{swarm.home, moment.progress.field(moment), to_float4(moment.area), moment.key(traits_stream)},
        Format::float32);
}

void Dissolution::warm_and_move(const Step& s, const Flow& flow, const Field& progress) {
    heat.update(Warm{.motion = swarm.motion,
                     .heat = heat,
                     .stroke = s.stroke,
                     .sigma = 0.5F * heat_radius * flow.scale,
                     .rate = s.pointer ? heat_rate : 0.0F,
                     .cooling = cooling * (state.formed ? 1.0F : forming_chill),
                     .limit = heat_limit});
    const bool poses = s.is_poster && (s.is_timed || s.time > 0.6 * opening);
    if (s.beat() > 0.0F || s.is_timed || poses) {
        const float sparks = std::max(sparks_a_beat * s.beat(), (poses ? poster_sparks : title_sparks) * tick_seconds);
        heat.update(Kindle{heat, progress, s.beat(), sparks, heat_limit, s.tick_key(spark_stream)});
    }

    // The spring is weak at first, so that the cloud is seen to gather. The drag follows its root, to damp it alike.
    const double firm_at = s.is_timed ? 0.0 : 0.72 * opening;
    const float firmed = s.time >= firm_at ? 1.0F : smoothstep(0.0F, 1.0F, static_cast<float>(s.time / firm_at));
    const float firmness = mix(0.04F, 1.0F, firmed * firmed);
    swarm.motion.update(Move{.motion = swarm.motion,
                             .heat = heat,
                             .home = swarm.home,
                             .flow = flow,
                             .spring = spring * firmness,
                             .cold_drag = cold_drag * std::sqrt(firmness),
                             .hot_drag = hot_drag,
                             .release = release,
                             .buoyancy = buoyancy,
                             .turbulence = turbulence,
                             .gathering = 1.0F - kept_per_tick(gathering_rate * flow.speedup * gathering * gathering),
                             .breath = breath,
                             .breath_angle = s.loop.angle(s.time, breaths_a_second)});
}

// The wind and the wide glow have one cell for each 4 × 4 of these.
Placement Dissolution::smoke_grid(const Context& context) {
    const Size coarse = context.grid(80.0F * 45.0F);
    return context.within_area({4 * coarse.width, 4 * coarse.height});
}

void Dissolution::shed_smoke(const Step& s, const Flow& flow, const Field& progress) {
    const Size all = heat.size();
    const float share_of_cells = s.fineness * s.fineness * (s.area.width * s.area.height / s.extent.x);
    const int columns = static_cast<int>(sampled_particles * share_of_cells) / all.height;
    const int stride = all.width / std::clamp(columns, 1, all.width);
    const float radius = 1.7F / density.placement().cells_per_unit().y;
    const float amount = stride * state.spacing * state.spacing / (disc_area * radius * radius);
    density.clear();
    s.device.scatter(density, DrawDensity{swarm.motion, heat, progress, particles, stride, radius, amount, heat_limit},
                     {.grid = {all.width / stride, all.height}});
    if (smoke == 0.0F) return haze.clear();

    const Field& wind = s.shade(haze.placement().coarser(4), Blow{flow, haze.area().extent()}, Format::float32);
    haze.update(DriftSmoke{haze, wind, density, kept_per_tick(smoke_fading * flow.speedup), flow.speedup});
}

// A field whose sum is how many particles are displaced.
const Field& Dissolution::displaced(const Moment& moment) const {
    const float least_distance = displaced_distance * scale_of(moment.text.ink);
    return moment.shade(placement_of(heat), IsDisplaced{swarm.motion, swarm.home, least_distance, swarm.count()});
}

void Dissolution::count_displaced(const Step& s) {
    const TickIndex in_period = s.loop.within(s.tick) % count_period;
    if (in_period == 0) displaced_count.measure(displaced(s), Reduction::sum);
    const std::optional<float4> count = in_period == AsyncReduction::delay ? displaced_count.read() : std::nullopt;
    if (!count) return;
    state.displaced = count->x / static_cast<float>(particles);
    if (!state.formed && state.displaced <= formed_share * dissolved_share) state.formed = s.tick;
}

void Dissolution::read(const Moment& moment, Value& readings) const {
    readings["particles"] = particles;
    const float share = moment.measure(displaced(moment), Reduction::sum).x / static_cast<float>(swarm.count());
    readings["displaced"] = moment.progress.left() < 1.0F ? share : 1.0F;  // between titles, none is at home
}

}  // namespace wm::dissolution
