#include "effects/vortex/grid.hpp"

#include "core/random.hpp"
#include "effects/vortex/kernels.hpp"

namespace wm::vortex {
namespace {

constexpr std::uint32_t reroll_stream = 0x524F4C4C;
constexpr float steady_bend = 0.2F;  // of words by ripples, where they must stay legible under many
constexpr float turn = 2.0F * std::numbers::pi_v<float>;

// Steps of the golden and the silver ratio, which fill 0 to 1 most evenly and never fall into step. A margin keeps the
// sum with a cell's index from rounding up to the next.
Vec2 tie_at(TickIndex tick) {
    const auto ticks = static_cast<double>(tick);
    return Vec2{phase(ticks, 0.6180339887), phase(ticks, 0.4142135624)} * 0.999F + Vec2{0.0005F, 0.0005F};
}

}  // namespace

void Ripples::launch(Vec2 centre, TickIndex now, float strength) {
    rings[oldest] = {centre, now, strength};
    oldest = (oldest + 1) % most_ripples;
}

int Ripples::spreading(double time, const Params& params) const {
    return static_cast<int>(std::ranges::count_if(
        rings, [&](const Ripple& ring) { return seconds_since(ring.began, time) < params.ripple_time; }));
}

void Grid::start() {
    const Size size = grid_size(params_, context_);
    cells = Field(context_.cpu, {size, 3});
    aura = Field(context_.cpu, {size, 2});
}

void Grid::adapt() {
    const Size size = grid_size(params_, context_);
    resize(cells, size);
    resize(aura, size);
}

const Field& Grid::polar(bool kaleidoscope) {
    const Vec2 span = context_.canvas() / radius();
    const Vec2 centre = centre_of(params_, context_);
    const float wedges = kaleidoscope ? static_cast<float>(params_.wedges) : 0.0F;
    const std::array form{span.x, span.y, centre.x, centre.y, wedges};
    home_.fit(context_.cpu, {cells.size(), 4});
    if (seen_.fit(context_.cpu, {cells.size(), 4}) || form != polar_form_) {
        context_.cpu.shade({&seen_, &home_}, PolarTables{span, centre, wedges});
    }
    polar_form_ = form;
    return seen_;
}

void Grid::look_through(int pattern, double clock, float share, Blend blend, const Weather& weather) {
    const Vec2 wander{std::sin(angle_at(clock, 0.025)), std::sin(angle_at(clock, 0.035))};
    const Vec2 gaze = weather.pointer / context_.canvas() * 2.0F - Vec2{1.0F, 1.0F};
    context_.cpu.shade(lens_,
                       LookThrough{.seen = polar(weather.kaleidoscope),
                                   .home = home_,
                                   .pattern = pattern,
                                   .seconds = static_cast<float>(pattern_lap) * phase(clock, 1.0 / pattern_lap),
                                   .sway = pattern == hidden_pattern ? gaze : wander,
                                   .reach = context_.canvas() * (0.5F / pattern_radius(context_.aspect)),
                                   .column = context_.aspect / (radius() * cells.size().extent().x),
                                   .share = share},
                       {.blend = blend});
}

void Grid::steer(const Weather& weather, float scale, double time) {
    Device& cpu = context_.cpu;
    lens_.fit(cpu, {cells.size(), 4, Format::float16});
    course.fit(cpu, {cells.size(), 4});
    swell_.fit(cpu, {cells.size(), 4});
    rings_.fit(cpu, {{most_ripples, 1}, 4});

    // In a portrait frame, lengths follow the width.
    const float side = 2.0F * pattern_radius(context_.aspect);
    std::array<float, std::size_t{4} * most_ripples> rings{};
    int count = 0;
    for (const Ripple& ring : weather.ripples.rings) {
        const float age = seconds_since(ring.began, time);
        if (age >= params_.ripple_time) continue;
        const float strength =
            ring.strength * smoothstep(0.0F, 0.08F, age) * smoothstep(1.0F, 0.2F, age / params_.ripple_time);
        std::ranges::copy(std::array{ring.centre.x, ring.centre.y, age * params_.ripple_speed * side, strength},
                          &rings[4 * count++]);
    }
    rings_.write(rings);

    const float share = smoothstep(0.0F, 1.0F, weather.faded);
    look_through(weather.pattern, weather.clock, share, Blend::replace, weather);
    if (share < 1.0F) {
        look_through(weather.fading_pattern, weather.clock + weather.fading_lead, 1.0F - share, Blend::add, weather);
    }

    const float reach = side * scale;
    cpu.shade({&course, &swell_},
              Steer{.lens = lens_,
                    .ripples = rings_,
                    .canvas = context_.canvas(),
                    .per_radius = cells.size().extent() / context_.canvas() * radius(),
                    .pace = weather.pace,
                    .pointer = weather.pointer,
                    .wake = {weather.wake, params_.wake_radius * reach, turn * params_.wake_swirl * tick_seconds,
                             phase(time, context_.lap.rate(params_.wake_swirl))},
                    .well = {weather.well * params_.well_pull * tick_seconds * reach, params_.well_radius * reach,
                             weather.well * std::min(std::abs(params_.well_pull), 1.0F),
                             phase(time, context_.lap.rate(3.0F * params_.well_pull))},
                    .ripple_count = count,
                    .ripple = Vec2{params_.ripple_width, params_.ripple_push * tick_seconds} * side});
}

void Grid::copy(const Passage& passage, Fronts fronts, TickIndex tick, float reroll) {
    imprint_.print(passage, cells.size(), context_);
    next_cells_.fit(context_.cpu, cells.spec());
    next_aura_.fit(context_.cpu, aura.spec());

    const float em = passage.shape->em;
    const bool is_line = passage.mode == TextMode::line;
    const float present = smoothstep(0.0F, is_line ? 0.3F : 0.8F, fronts.forming) *
                          smoothstep(is_line ? 0.9F : 0.7F, is_line ? 0.4F : 0.0F, fronts.dissolving);
    const float depth = context_.titles ? 1.0F - (1.0F - params_.hush) * (is_line ? 0.2F : 0.55F) : params_.hush;
    const float4 hush = is_line ? float4{depth * present, 0.95F * present, (context_.titles ? 0.25F : 24.0F) * em, 7.0F}
                                : float4{mix(depth, 0.9F, passage.coarseness(cells.size())) * present, 0.94F * present,
                                         0.25F * em, 4.0F};

    const std::optional<Title>& title = context_.title;
    const float word_fading =
        title ? share_per_tick(3.0F, fronts.dissolving > 0.0F ? title->out : 0.3 * title->in) : 0.011F;

    context_.cpu.shade({&next_cells_, &next_aura_},
                       CopyCells{.cells = cells,
                                 .aura = aura,
                                 .course = course,
                                 .swell = swell_,
                                 .letters = imprint_.letters,
                                 .halo = imprint_.halo,
                                 .canvas = context_.canvas(),
                                 .tie = tie_at(tick),
                                 .key = hash(context_.seed, reroll_stream, tick),
                                 .reroll = reroll,
                                 .heal = 1.0F - std::exp2(-tick_seconds / params_.heal_time),
                                 .box = to_float4(passage.ink().grown(0.08F * em + 0.001F)),
                                 .fronts = {fronts.forming, fronts.dissolving, passage.right_to_left() ? -1.0F : 1.0F},
                                 .lit = is_line ? 0.0F : 1.0F,
                                 .words = {title || context_.has_music ? steady_bend : 1.0F,
                                           title && is_line ? 1.0F : 0.0F, word_fading},
                                 .hush = hush,
                                 .hushing = title ? std::max(share_per_tick(5.0F, title->in), 0.05F) : 0.05F,
                                 .from_middle = title ? 1 : 0});
    std::swap(cells, next_cells_);
    std::swap(aura, next_aura_);
}

}  // namespace wm::vortex
