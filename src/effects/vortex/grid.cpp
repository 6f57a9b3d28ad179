// The passes that take the cells through one tick.
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr std::uint32_t reroll_stream = 0x524F4C4C;
constexpr float steady_bend = 0.2F;  // how much ripples bend words that must stay legible: in a title, or to music
constexpr float drain_speed = 0.4F;  // canvas units a second
constexpr float body_lag = 0.3F;     // as a share of an entrance or an exit
constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;

// The `tie` of copy_cells() in grid.glsl. It steps by the golden ratio in x and the silver ratio in y, which fill 0 to
// 1 most evenly and never fall into step. A margin keeps its sum with a cell's index from rounding up to the next
// index.
Vec2 tie_at(TickIndex tick) {
    const auto ticks = static_cast<double>(tick);
    return Vec2{phase(ticks, 0.6180339887), phase(ticks, 0.4142135624)} * 0.999F + Vec2{0.0005F, 0.0005F};
}

}  // namespace

Camera Vortex::camera(const Context& context) const {
    const float lean = tilt * full_turn / 360.0F;
    // The perspective is the same at the frame's top and foot, whatever the frame's shape and the zoom.
    return {.roll = 0.3F * std::sin(lean),
            .squash = 1.0F / std::cos(lean) - 1.0F,
            .perspective = 0.75F * std::sin(lean) * zoom * pattern_radius(context.extent) /
                           std::max(0.5F * context.extent.x, 1.0F)};
}

const Vortex::Imprint& Vortex::imprint(const Moment& moment) const {
    const VortexText& text = vortex_text(moment.text);
    const Placement whole = moment.whole(grid_size(moment));
    return imprint_.get({text.id, whole.size}, [&] {
        Field sharp(moment.cpu.device, {whole.size, 1, Format::unorm8});
        sharp.cover(whole.area);
        sharp.write(text.on_cells(moment, whole.size));
        Field& soft = moment.cpu.blurred(sharp, std::clamp(0.085F * text.em * whole.size.extent().y, 1.0F, 3.2F));
        // The sharp copy is converted to floats, so that it can be copied to the device that draws.
        return Imprint{std::move(moment.cpu.resampled(sharp, whole)), std::move(soft)};
    });
}

Vortex::Steering Vortex::steer(const Context& context, const VortexMotion& motion) const {
    const Workspace& cpu = context.cpu;
    const Placement placement = grid.placement();
    const double time = seconds_at(motion.ticks);
    // In a portrait frame, lengths follow the width.
    const float side = 2.0F * pattern_radius(context.extent);
    const float radius = zoom * pattern_radius(context.extent);

    std::array<float4, most_ripples> rings{};
    int count = 0;
    for (const VortexMotion::Ripple& ripple : motion.ripples) {
        const float age = seconds_since(ripple.began, time);
        if (age >= ripple_time) continue;
        rings[count++] = {ripple.centre.x, ripple.centre.y, age * ripple_speed * side,
                          ripple.strength * smoothstep(0.0F, 0.08F, age) * smoothstep(1.0F, 0.2F, age / ripple_time)};
    }

    const Vec2 middle = (centre(context) * context.extent - placement.area.corner()) / placement.area.extent();
    const PolarTables form{placement.area.extent() / radius, middle,
                           motion.kaleidoscope ? static_cast<float>(wedges) : 0.0F, camera(context)};
    const auto& polar = polar_.get({placement.size, form}, [&] {
        std::array tables{Field(cpu.device, {placement.size, 4}), Field(cpu.device, {placement.size, 4})};
        cpu.device.shade({&tables[0], &tables[1]}, form);
        return tables;
    });
    Field& lens = cpu.scratch(placement, 4);
    const auto look_through = [&](int which, double clock, float share, Blend blend) {
        const Vec2 wander{std::sin(angle_at(clock, 0.025)), std::sin(angle_at(clock, 0.035))};
        const Vec2 gaze = motion.pointer / context.extent * 2.0F - Vec2{1.0F, 1.0F};
        cpu.device.shade(lens,
                         LookThrough{.seen = polar[0],
                                     .home = polar[1],
                                     .pattern = which,
                                     .seconds = static_cast<float>(pattern_lap) * phase(clock, 1.0 / pattern_lap),
                                     .sway = which == hidden_pattern ? gaze : wander,
                                     .reach = context.extent * (1.0F / side),
                                     .column = placement.area.width / (radius * placement.size.extent().x),
                                     .share = share},
                         {.blend = blend});
    };
    const float share = smoothstep(0.0F, 1.0F, motion.faded);
    look_through(motion.pattern, motion.clock, share, Blend::replace);
    if (share < 1.0F) look_through(motion.fading_pattern, motion.clock + motion.fading_lead, 1.0F - share, Blend::add);

    const float reach = side * motion.scale;
    const Steering steering{cpu.scratch(placement, 4), cpu.scratch(placement, 4)};
    cpu.device.shade({&steering.course, &steering.swell},
                     Steer{.lens = lens,
                           .ripples = cpu.upload(rings, {most_ripples, 1}),
                           .area = to_float4(placement.area),
                           .per_unit = placement.cells_per_unit(),
                           .per_radius = placement.cells_per_unit() * radius,
                           .pace = motion.pace,
                           .pointer = motion.pointer,
                           .wake = {.strength = motion.wake,
                                    .sigma = wake_radius * reach,
                                    .swirl = full_turn * wake_swirl * tick_seconds,
                                    .phase = phase(time, context.loop.rate(wake_swirl))},
                           .well = {.strength = motion.well * std::min(std::abs(well_pull), 1.0F),
                                    .radius = well_radius * reach,
                                    .pull = motion.well * well_pull * tick_seconds * reach,
                                    .phase = phase(time, context.loop.rate(3.0F * well_pull))},
                           .ripple_count = count,
                           .ripple_width = ripple_width * side,
                           .ripple_push = ripple_push * tick_seconds * side,
                           .centre = centre(context) * context.extent,
                           .camera = camera(context)});
    return steering;
}

void Vortex::copy(const Moment& moment, Steering steering, Vec2 progress, TickIndex tick, float fresh) {
    const VortexText& text = vortex_text(moment.text);
    const auto& [letters, halo] = imprint(moment);
    const bool is_line = text.is_line;
    const bool is_title = moment.is_timed;
    const Title& title = moment.progress;
    const float present = smoothstep(0.0F, is_line ? 0.3F : 0.8F, progress.x) *
                          smoothstep(is_line ? 0.9F : 0.7F, is_line ? 0.4F : 0.0F, progress.y);
    const float wide = is_title ? 1.0F - (1.0F - hush) * (is_line ? 0.5F : 0.9F) : hush;
    const float side = std::min(text.ink.width, text.ink.height);
    const Hush hushed{.wide = mix(wide, 0.9F, text.coarseness) * present,
                      .close = (is_line ? 0.98F : 0.94F) * present,
                      .reach = side + (is_line && !is_title ? 24.0F : 0.5F) * text.em,
                      .halo_gain = is_line ? 7.0F : 4.0F,
                      .deepening = std::max(is_title ? share_per_tick(5.0F, title.in) : 0.0F, 0.05F)};
    const Vec2 eye = centre(moment) * moment.extent;
    const Vec2 per_unit = grid.placement().cells_per_unit();
    const Words words{
        .box = to_float4(text.ink.grown(0.08F * text.em + 0.001F)),
        .margin = (0.02F + 1.5F * depth) * text.em + 1.0F / per_unit.y,
        .drain = {eye.x, eye.y, drain_speed * tick_seconds * per_unit.x, drain_speed * tick_seconds * per_unit.y},
        .forming = progress.x,
        .dissolving = progress.y,
        .direction = text.direction(),
        .from_middle = is_title ? 1 : 0,
        .lit_held = is_line ? 0.0F : 1.0F,
        .lit_taken = is_title && is_line ? 1.0F : 0.0F,
        .bend = is_title || moment.has_music ? steady_bend : 1.0F,
        .setting = is_line || moment.character_cells ? 0.0F : body_lag,
        .fading = is_title ? share_per_tick(3.0F, progress.y > 0.0F ? title.out : 0.3 * title.in) : 0.011F};
    grid.update_with(aura, CopyCells{.cells = grid,
                                     .aura = aura,
                                     .course = steering.course,
                                     .swell = steering.swell,
                                     .letters = letters,
                                     .halo = halo,
                                     .canvas = moment.extent,
                                     .tie = tie_at(tick),
                                     .key = hash(moment.seed, reroll_stream, tick),
                                     .reroll = fresh,
                                     .heal = 1.0F - std::exp2(-tick_seconds / heal_time),
                                     .words = words,
                                     .hush = hushed});
}

}  // namespace wm::vortex
