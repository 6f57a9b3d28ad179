// What moves the particles, the threads and the smoke.
#include "effects/dissolution/dissolution.hpp"

#include <bit>

namespace wm::dissolution {
namespace {

constexpr float disc_area = 0.785F;  // the sum of a disc's weights, over its radius squared
constexpr double breaths_a_second = 0.22;
constexpr float gathering_rate = 45.0F;  // a second
constexpr float sparks_a_beat = 0.05F;   // the share that a full beat sets alight
constexpr float title_sparks = 0.025F;   // the share of a held title that drifts off in a second
constexpr float rebounding_share = 0.25F;
constexpr float poster_sparks = 0.1F;
constexpr float exit_flight = 1.9F;           // as exit_wear in motion.glsl
constexpr float most_speedup = 6.0F;          // any faster, and a tick would cut across the eddies
constexpr float fastest_stir = 2.5F;          // word sizes a second
constexpr float sampled_particles = 4000.0F;  // about this many stand for all in a whole frame's glow and smoke
constexpr float smoke_fading = 0.9F;          // a second
constexpr Vec2 eddy_travel{0.03F, -0.3F};     // see Flow
constexpr Vec2 eddy_slide{0.22F, 0.0F};
constexpr TickIndex count_period = 30;
constexpr float formed_share = 0.5F;  // a word has formed once at most this much of `dissolved_share` is displaced

}  // namespace

void Dissolution::advance(const Step& s, float reach) {
    follow_text(s);
    const Flow flow = flow_at(s);
    const Field& progress = progress_at(s, swarm.home);
    if (s.is_timed && s.progress.is_arriving()) {
        if (!s.is_first) warm_and_move(s, flow, progress, 0.0F);
        condense(s, flow, progress);
    } else if (!s.is_first) {
        warm_and_move(s, flow, progress, reach);
    } else if (!s.is_timed && opening > 0.0F) {
        scatter_cloud(s);
    } else {
        state.formed = s.tick;
    }
    shed_smoke(s, flow, progress);
    count_displaced(s);
}

// The flow of the air at the scene's own time.
Flow Dissolution::steady_flow(const Moment& moment) const {
    return {.centre = state.centre,
            .scale = state.scale,
            .direction = rise < 0.0F ? -1.0F : 1.0F,
            .spacing = thread_spacing,
            .coil = coil,
            .speed = std::abs(rise),
            .wind = wind,
            .fineness = turbulence_scale,
            .travel = moment.loop.scrolled(moment.time, eddy_travel),
            .travel_rate = eddy_travel,
            .slide = moment.loop.scrolled(moment.time, eddy_slide),
            .slide_rate = eddy_slide,
            .speedup = 1.0F,
            .key = moment.key(traits_stream)};
}

// A title's entrance and exit have a clock of their own, so that they take the same shapes however long they last. In
// an entrance it runs backward.
Flow Dissolution::flow_at(const Moment& moment) const {
    Flow flow = steady_flow(moment);
    const Progress& progress = moment.progress;
    const bool enters = progress.arrived() < 1.0F;
    if (!enters && progress.left() == 0.0F) return flow;

    const float flight = std::max(exit_flight, 2.0F * burn_time) / std::max(progress.own_share(), 0.2F);
    const double time = state.title_time + flight * (enters ? -progress.arrived() : progress.left());
    flow.travel = scrolled(time, eddy_travel);
    flow.slide = scrolled(time, eddy_slide);
    if (enters) flow.wind = -wind;
    if (!enters) flow.speedup = std::min(flight / std::max(static_cast<float>(progress.out), 1e-3F), most_speedup);
    return flow;
}

// How far the entrance and the exit have come at each of these homes. When neither is under way, the value is the same
// everywhere, so the field has only one cell.
const Field& Dissolution::progress_at(const Moment& moment, const Field& homes) {
    if (moment.progress.arrived() == 1.0F && moment.progress.left() == 0.0F)
        return moment.shade(moment.whole({1, 1}), HeldProgress{});
    Field& progress = moment.pool.take(moment.device, {homes.size(), 2});
    moment.device.shade(progress, ProgressAtHomes{homes, moment.progress.field(moment), to_float4(moment.area),
                                                  moment.progress.arrived()});
    return progress;
}

void Dissolution::scatter_cloud(const Step& s) {
    const float4 word = to_float4(s.text.ink.grown(1e-3F));
    for (const auto& [matter, blur] : {std::pair(swarm_matter(), 0.3F), std::pair(silk.matter(), 0.0F)}) {
        matter.motion.update(Cloud{matter.home, matter.bond, word, s.extent, blur, s.key(cloud_stream)});
        matter.wear.update(Unbind{matter.wear, matter.bond, matter.bond, burn_time});
    }
}

// During an entrance the threads are computed afresh for each frame, so their simulated state stays at home.
void Dissolution::condense(const Step& s, const Flow& flow, const Field& progress) {
    const Arriving arriving{.burn_time = burn_time,
                            .limit = heat_limit,
                            .loose = mix(1.0F, loose, gathering),
                            .rebounding = rebounding_share,
                            .legs = 5,
                            .is_fine = 0};
    s.device.shade({&swarm.motion.next(), &heat.next(), &wear.next()},
                   Condense{swarm.motion, heat, wear, swarm.home, bond, progress, flow, arriving});
    for (Buffer* buffer : {&swarm.motion, &heat, &wear}) buffer->flip();
}

void Dissolution::warm_and_move(const Step& s, const Flow& flow, const Field& progress, float reach) {
    const bool poses = s.is_poster && (s.is_timed || s.time > 0.6 * opening);
    const float drifting = poses ? poster_sparks : s.is_timed ? title_sparks : 0.0F;
    Heating heating{.stroke = s.stroke,
                    .sigma = 0.5F * heat_radius * heat_scale_of(s.text) * reach,
                    .rate = s.pointer && reach > 0.0F ? heat_rate : 0.0F,
                    .cooling = cooling * (state.formed ? 1.0F : forming_chill),
                    .limit = heat_limit,
                    .release = release,
                    .burn_time = burn_time,
                    .beat = s.beat(),
                    .sparks = std::max(sparks_a_beat * s.beat(), drifting * tick_seconds),
                    .sway = 2.0F * breath * flow.scale,
                    .key = s.tick_key(spark_stream)};

    // The spring starts weak, so that the cloud is seen to gather. Drag follows its square root, for equal damping.
    const double firm_at = s.is_timed ? 0.0 : 0.72 * opening;
    const float firmed = s.time >= firm_at ? 1.0F : smoothstep(0.0F, 1.0F, static_cast<float>(s.time / firm_at));
    const float firmness = mix(0.04F, 1.0F, firmed * firmed);
    const Vec2 swept = Vec2{s.stroke.z - s.stroke.x, s.stroke.w - s.stroke.y} * (1.0F / tick_seconds);
    Forces forces{.spring = spring * firmness,
                  .cold_drag = cold_drag * std::sqrt(firmness),
                  .hot_drag = hot_drag,
                  .release = release,
                  .burn_time = burn_time,
                  .buoyancy = buoyancy,
                  .turbulence = turbulence,
                  .gathering = 1.0F - kept_per_tick(gathering_rate * flow.speedup * gathering * gathering),
                  .loose = loose,
                  .variety = 1.0F,
                  .breath = breath,
                  .breath_angle = s.loop.angle(s.time, breaths_a_second),
                  .stroke = s.stroke,
                  .stir_radius = 0.06F * flow.scale,
                  .stir = swept * std::min(fastest_stir * flow.scale / (length(swept) + 1e-6F), 1.0F),
                  .is_fine = 0};
    const auto move = [&](const Matter& it, const Field& own_progress) {
        it.heat.update_with(it.wear, Warm{it.motion, it.heat, it.wear, it.home, it.bond, own_progress, flow, heating});
        it.motion.update(Move{it.motion, it.heat, it.wear, it.home, it.bond, flow, forces});
    };
    move(swarm_matter(), progress);
    if (s.progress.arrived() < 1.0F) return;

    // Random differences between nodes would tear a thread, so they are turned off.
    heating.sparks = forces.loose = forces.variety = 0.0F;
    forces.is_fine = 1;
    move(silk.matter(), progress_at(s, silk.home));
}

// The cells of the smoke. The grids of the wind and the wide glow have one cell for each 4 × 4 of them.
Placement Dissolution::smoke_grid(const Context& context) {
    const Size coarse = context.grid(80.0F * 45.0F);
    return context.within_area({4 * coarse.width, 4 * coarse.height});
}

Glowing Dissolution::glowing(const Moment& moment, float lag) const {
    const float share = moment.progress.own_share();
    return {.release = release,
            .limit = heat_limit,
            .burn_time = burn_time,
            .hot_alpha = hot_alpha,
            .ageing = moment.progress.arrived() < 1.0F ? 0.72F : 1.0F,
            .cold_light = moment.is_timed ? 0.3F : 0.6F,
            .waiting = mix(0.25F, 0.8F, smoothstep(0.9F, 2.4F, static_cast<float>(moment.progress.in))),
            .lingering = mix(0.12F, 1.0F, smoothstep(0.9F, 2.4F, static_cast<float>(moment.progress.out))),
            // The light is gone a little before the end, since even a trace of it would show in the last frame.
            .presence = smoothstep(1.0F - 0.05F * share, 0.999F - 0.5F * share, moment.progress.left()),
            .lag = lag,
            .box = moment.text_box,
            .per_margin = moment.per_margin};
}

// Samples about `wanted` particles, as discs that add up to 1 within the word. They are all from even columns; see
// is_odd in motion.glsl.
Dissolution::Sample Dissolution::sample_of(float wanted, float radius_in_spacings, float least_radius) const {
    const Size all = heat.size();
    const auto every = static_cast<unsigned>(static_cast<float>(all.area()) / std::max(wanted, 1.0F));
    const int stride = std::clamp(static_cast<int>(std::bit_ceil(every)), 2, all.width);
    const float spacing = swarm.spacing() * std::sqrt(static_cast<float>(stride));
    const float radius = std::max(radius_in_spacings * spacing, least_radius);
    return {{swarm.count(), stride, radius, spacing * spacing / (disc_area * radius * radius)},
            {.grid = {all.width / stride, all.height}}};
}

// The mean wear and heat of the particles whose homes are in each part of the text. See mean_wear in wear.glsl.
const Field& Dissolution::wear_of_letters(const Workspace& work) const {
    const Rect area = state.ink.grown(0.01F);
    const Placement grid{grid_of(3000.0F, area.extent()), area};
    const Sample sample = sample_of(2500.0F, 2.6F, 2.0F / grid.cells_per_unit().y);
    Field& sums = work.zeros(grid, 3);
    work.device.scatter(sums, DrawWear{swarm.home, heat, wear, burn_time, sample.by}, sample.marks);
    return work.shade(grid, MeanWear{work.blurred(sums, 1.2F), work.reduced(sums, Reduction::sum)}, Format::float32);
}

void Dissolution::shed_smoke(const Step& s, const Flow& flow, const Field& progress) {
    const float share_of_cells = s.fineness * s.fineness * (s.area.width * s.area.height / s.extent.x);
    const Sample sample =
        sample_of(sampled_particles * share_of_cells, 0.0F, 1.7F / density.placement().cells_per_unit().y);
    Glowing look = glowing(s, 0.0F);
    look.hot_alpha = 0.3F;  // `hot_alpha` affects only the drawing, so the simulation uses a constant
    density.clear();
    s.device.scatter(density, DrawDensity{swarm.motion, heat, wear, bond, progress, flow, look, sample.by},
                     sample.marks);
    if (smoke == 0.0F) return fumes.clear();

    const Field& draught = s.shade(fumes.placement().coarser(4), Blow{flow, fumes.area().extent()}, Format::float32);
    // Embers that are on their way in cross the air quickly, and a full trail of theirs would be striped.
    const float shedding = s.progress.arrived() < 1.0F ? 0.35F : flow.speedup;
    fumes.update(DriftSmoke{fumes, draught, density, kept_per_tick(smoke_fading * flow.speedup), shedding});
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
