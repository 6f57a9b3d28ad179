// Draws what is in the air: threads, wisps, the veils between them, and dust.
#include "effects/dissolution/dissolution.hpp"

namespace wm::dissolution {
namespace {

constexpr float usual_displaced_alpha = 0.45F;
constexpr float finest_radius = 1.4F;  // cells: the devices widen any mark that is finer
constexpr double wisps_a_second = 0.27;
// The light of a node, in square word sizes.
constexpr float thread_light = 2.4e-6F;
constexpr float veil_light = 8.5e-6F;

}  // namespace

Strands Dissolution::thread_strands(const Canvas& c, const Flow& flow) const {
    const Size size = silk.home.size();
    const Field& progress = progress_at(c, silk.home);
    Glowing look = glowing(c, c.lag * flow.speedup * tick_seconds);
    look.hot_alpha *= 3.8F - 2.8F * veil_share();  // few threads do not crowd into a bright core
    Field& nodes = c.pool.take(c.device, {size, 4});
    if (c.progress.arrived() < 1.0F) {
        Field& motion = c.pool.take(c.device, {size, 4});
        Field& warmth = c.pool.take(c.device, {size, 1});
        Field& worn = c.pool.take(c.device, {size, 1});
        const int legs = static_cast<int>((5.0F + 3.0F * thread_density) * std::sqrt(c.fineness));
        const Arriving arriving{.burn_time = burn_time, .limit = heat_limit, .legs = legs, .is_fine = 1};
        c.device.shade({&motion, &warmth, &worn},
                       Condense{silk.motion, silk.heat, silk.wear, silk.home, silk.bond, progress, flow, arriving});
        c.device.shade(nodes, ThreadNodes{motion, warmth, worn, silk.home, silk.bond, progress, flow, look});
    } else {
        c.device.shade(nodes,
                       ThreadNodes{silk.motion, silk.heat, silk.wear, silk.home, silk.bond, progress, flow, look});
    }
    // In an overlay the threads of small lettering are brighter, so that they show against the footage.
    const float boldness = c.is_overlay ? mix(1.7F, 1.0F, smoothstep(0.4F, 0.8F, state.scale)) : 1.0F;
    // More threads are each fainter, but not in proportion, since they cover more of the plume.
    const float each = std::pow(400.0F / std::max(size.extent().x, 200.0F), 0.7F) * std::sqrt(32.0F / size.extent().y);
    return {nodes, flow,
            boldness * each * std::min(thread_density, 1.0F) * gathering * displaced_alpha / usual_displaced_alpha};
}

Strands Dissolution::wisp_strands(const Canvas& c, const DrawnWord& word) const {
    Flow flow = steady_flow(c);
    flow.speed *= 0.7F;
    const float letter_count = std::clamp(c.text.ink.width / std::max(0.6F * c.text.em, 1e-3F), 2.0F, 9.0F);
    const float stress = c.is_keyword ? 4.0F : 1.0F;
    const int ribbons =
        std::max(static_cast<int>(std::ceil(1.6F * stress * wisps * letter_count * std::sqrt(c.fineness))), 1);
    const Size size{threads_to_a_ribbon * ribbons, 2 * static_cast<int>(22.0F * std::sqrt(c.fineness))};
    const float4 area = to_float4(word.map.cells.area());
    Field& roots = c.pool.take(c.device, {{size.width, 1}, 2});
    c.device.shade(roots,
                   WispRoots{swarm.home, static_cast<float>(swarm.count()), static_cast<float>(ribbons), word.map.cells,
                             area, flow.direction * c.text.ink.height / 40.0F, c.key(wisp_stream)});
    const Wisping wisping{.life = 2.2F,
                          .angle = c.loop.angle(c.time, wisps_a_second),
                          .turning = static_cast<float>(2.0 * std::numbers::pi * c.loop.rate(wisps_a_second)),
                          .warmth = smoulder.value_or(c.is_timed || c.is_poster ? 0.9F : 0.0F),
                          .width = std::min(0.016F * flow.scale, word.map.stroke),
                          .box = c.text_box,
                          .per_margin = c.per_margin,
                          .key = c.key(wisp_stream)};
    Field& nodes = c.pool.take(c.device, {size, 4});
    c.device.shade(nodes, WispNodes{roots, word.state, area, flow, wisping});
    const float strength = stress * std::min(wisps, 1.0F) * gathering * mix(0.6F, 1.7F, wisping.warmth);
    return {nodes, flow, strength * smoothstep(0.25F, 0.0F, c.progress.left()) * std::sqrt(44.0F / size.extent().y)};
}

Dust Dissolution::dust(const Canvas& c, const Flow& flow) const {
    // Threads show most of the matter, so then only some of the dust is drawn, unless there is little of it.
    const auto count = static_cast<float>(swarm.count());
    const float threaded = std::min(thread_density, 1.0F) * gathering;
    const float shown = std::clamp(mix(1.0F, 0.1F + 0.25F * thread_density, threaded) * c.fineness * c.fineness,
                                   std::min(2000.0F / count, 1.0F), 1.0F);
    const float strength = displaced_alpha / usual_displaced_alpha * particle_size;
    return {.light = strength * state.spacing * state.spacing * mix(0.4F, 0.06F, threaded) / std::pow(shown, 0.7F),
            .shown = shown,
            .radius = 0.45F * particle_size * state.spacing,
            .hot_growth = hot_growth,
            .sparks = std::min(sparks * 550.0F / (count * shown), 0.2F * sparks),
            .spark_light = strength * 9e-5F * flow.scale * flow.scale,
            .loose = loose,
            .defocus = defocus,
            .shutter = std::min(flow.speedup, 1.3F) / 40.0F,
            .twinkle = c.loop.angle(c.time, twinkles_a_second),
            .finest = finest_radius * c.pixel()};
}

// How many times as fine as the smoke's grid the veils' grid is, along each axis. Many threads or small letters need a
// finer one.
int Dissolution::veil_fineness(const Canvas& c) const {
    if (3.0F * fumes.placement().cells_per_unit().y * c.pixel() >= 1.0F) return 1;
    if (thread_density > 2.5F) return 3;
    return thread_density > 1.5F || state.scale < 0.6F ? 2 : 1;
}

// The strength of the veils. It is lower when there are few threads, since the veils would only blur them.
float Dissolution::veil_share() const { return mix(0.62F, 1.0F, smoothstep(1.0F, 3.0F, thread_density)); }

const Field& Dissolution::draw_veils(const Canvas& c, std::span<const Strands> strands) const {
    Placement grid = fumes.placement();
    const int finer = veil_fineness(c);
    grid.size = {finer * grid.size.width, finer * grid.size.height};
    Field& veils = c.zeros(grid, 2);
    for (const Strands& each : strands) {
        if (each.light == 0.0F) continue;
        const Silk look{.light = veil_light * veil_share() * each.light * state.scale * state.scale,
                        .finest = finest_radius / grid.cells_per_unit().y};
        const Size size = each.nodes.size();
        c.device.scatter(veils, DrawVeil{each.nodes, each.flow, look}, {.grid = {size.width, size.height / 2 - 1}});
    }
    return veils;
}

const Field& Dissolution::draw_marks(const Canvas& c, const Flow& flow, std::span<const Strands> strands,
                                     const Field& progress) const {
    Field& marks = c.layer(2);
    for (const Strands& each : strands) {
        if (each.light == 0.0F) continue;
        const Silk look{.light = thread_light * (2.6F - 1.6F * veil_share()) * each.light * state.scale * state.scale,
                        .radius = 0.0013F * state.scale * particle_size,
                        .defocus = defocus,
                        .finest = finest_radius * c.pixel()};
        c.device.scatter(marks, DrawThread{each.nodes, each.flow, look}, {.grid = each.nodes.size()});
    }
    c.device.scatter(marks,
                     DrawParticle{swarm.motion, heat, wear, swarm.home, bond, progress, flow,
                                  glowing(c, c.lag * flow.speedup * tick_seconds), dust(c, flow)},
                     swarm.marks());
    return marks;
}

}  // namespace wm::dissolution
