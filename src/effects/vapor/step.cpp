// The moisture on the glass, which lives on the cpu device, and the drips that it sheds.
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/layout.hpp"
#include "effects/vapor/vapor.hpp"

namespace wm::vapor {
namespace {

constexpr float fog_density = 0.6F;
constexpr float breath_reach = 1.3F;      // sigmas beyond its passage, for a long breath
constexpr float title_reach = 0.42F;      // how far from a title its mist reaches, at a scale of 1
constexpr float billow_height = 0.3F;     // the fog line ends this far above the frame, so that its edge leaves it
constexpr float beat_gust = 0.3F;         // the share of saturation that a beat brings
constexpr float halo_rate = 5.0F;         // a second
constexpr std::uint32_t drip_tries = 12;  // places at which one drip looks for enough water
constexpr float drip_excess = 0.15F;      // wetness over the threshold of gravity that it needs

// It halves the field on the way, so that every cell counts.
Field& coarsened(const Workspace& work, const Field& field, Placement coarse) {
    const Field* finer = &field;
    while (finer->size().width > 2 * coarse.size.width) finer = &work.halved(*finer);
    return work.blurred(work.resampled(*finer, coarse), 1.2F);
}

}  // namespace

Placement Vapor::coarse_cells(const Context& context) {
    return context.within_area(grid_of(128.0F * 128.0F, context.extent));
}

Placement Vapor::fine_cells(const Context& context) {
    const auto [size, area] = coarse_cells(context);
    const auto finer = static_cast<int>(4.0F * context.fineness);
    return {{finer * size.width, finer * size.height}, area};
}

void Vapor::step(const Step& s) {
    now.halo_strength = mix(s.pointer ? 1.0F : 0.0F, now.halo_strength, kept_per_tick(halo_rate));
    if (now.halo_strength < 1e-3F) now.halo_strength = 0.0F;
    if (s.pointer) now.last_pointer = s.pointer;
    if (s.is_timed) {
        now.breath_box = s.text.ink.grown(now.last_pointer ? 0.0F : title_reach * scale_of(s.text));
        now.breath = 1.0F;
    }

    condense(s);
    settle(s);
    if (s.is_timed) keep_to_title(s);
    if (!s.is_first) shed_drip(s);
}

const Field& Vapor::humid_air(const Step& s) const {
    if (now.breath == 0.0F && now.fog == 0.0F) return s.cpu.zeros(coarse_cells(s), 1);
    return s.cpu.shade(coarse_cells(s), HumidAir{.block = to_float4(now.breath_box),
                                                 .margin = breath_reach * breath_radius * scale_of(s.text),
                                                 .strength = now.breath,
                                                 .fog_line = mix(1.0F, -billow_height, now.fog),
                                                 .fog = fog_density * smoothstep(0.0F, 0.05F, now.fog),
                                                 .scroll = s.loop.scrolled(s.time, {0.03F, 0.12F}),
                                                 .key = s.key(air_stream)});
}

void Vapor::condense(const Step& s) {
    const bool is_arriving = s.is_timed && s.progress.is_arriving();
    const float gust = is_arriving ? share_per_tick(25.0F, s.progress.in) : beat_gust * s.beat();
    moisture.update(Condense{.moisture = moisture,
                             .letters = letters(s),
                             .humid = humid_air(s),
                             .nucleation = nucleation,
                             .stroke = s.stroke,
                             .sigma = s.pointer ? breath_radius * scale_of(s.text) : 0.0F,
                             .dose = std::max(breath_rate * tick_seconds, gust),
                             .keep = kept_per_tick(std::numbers::ln2_v<float> / half_life)});
}

void Vapor::settle(const Step& s) {
    moisture.update(
        Settle{moisture, gravity_threshold, gravity * tick_seconds * s.fineness, coalescence * tick_seconds});
}

// Dries the glass to what a title's progress allows. Until it is touched, the glass away from the title stays dry too.
void Vapor::keep_to_title(const Step& s) {
    const Field& progress = s.progress.field(s.cpu);
    const float scale = scale_of(s.text);
    const Field& most = s.cpu.shade(coarse_cells(s),
                                    TitleWetness{.progress = progress,
                                                 .block = to_float4(s.text.ink.grown(now.last_pointer ? 100.0F : 0.0F)),
                                                 .margin = title_reach * scale,
                                                 .frequency = 5.0F / scale,
                                                 .key = s.key(air_stream)});
    moisture.update(DryTo{moisture, letters(s), most, nucleation});
    if (s.progress.left() == 0.0F) return;
    // Drips dry with the letter that shed them.
    for (Drip& drip : running)
        drip.undried = smoothstep(0.9F, 0.2F, s.cpu.measure(progress, Reduction::probe, drip.from).y);
}

void Vapor::shed_drip(const Step& s) {
    running.reserve(most_drips);
    // Frames are drawn as far back as the tick's start.
    std::erase_if(running, [&](const Drip& drip) { return seconds_since(drip.born, s.time) >= drip.life(); });
    if (s.loop.begins(s.tick)) now.drips_due = 0.0F;
    now.drips_due += 2.0F * unit_interval(s.tick_key(drip_stream)) * drips * tick_seconds;
    if (now.drips_due < 1.0F) return;
    now.drips_due -= 1.0F;

    const Field& wet = wetness(s);
    for (std::uint32_t attempt = 1; attempt <= drip_tries; ++attempt) {
        Drip drip = propose_drip(s, beading(s), *this, hash(s.seed, drip_stream, s.loop.within(s.tick), attempt));
        // A title's water stays near it.
        const float run = title_run * mix(0.45F, 1.0F, unit_interval(drip.key)) * s.text.em;
        if (s.is_timed) drip.reach = std::min(drip.reach, s.text.ink.bottom() + run - drip.from.y);
        const bool is_wet = s.cpu.measure(wet, Reduction::probe, drip.from).x > gravity_threshold + drip_excess;
        if (is_wet && can_run(s, drip, running)) return running.push_back(drip);
    }
}

const Field& Vapor::coarse_letters(const Moment& m) const {
    return coarse_letters_.get({m.text.id, moisture.placement()},
                               [&] { return std::move(coarsened(m.cpu, letters(m), coarse_cells(m))); });
}

const Field& Vapor::wetness(const Moment& m) const {
    const Placement coarse = coarse_cells(m);
    return m.cpu.shade(coarse, Saturation{coarsened(m.cpu, moisture, coarse), coarse_letters(m), nucleation});
}

const Beading& Vapor::beading(const Moment& m) const {
    return beading_.get({m.text.id, m.area, m.fineness, drop_size}, [&] { return place_beads(m, drop_size); });
}

float Vapor::mean_of(const Moment& m, const Field& field) {
    const Vec2 share = field.area().extent() / m.extent;
    return m.cpu.measure(field, Reduction::sum).x / static_cast<float>(field.size().area()) * share.x * share.y;
}

void Vapor::read(const Moment& m, Value& readings) const {
    readings["moisture"] = mean_of(m, moisture);
    readings["fog"] = now.fog;
}

}  // namespace wm::vapor
