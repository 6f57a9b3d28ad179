// The moisture on the glass, which lives on the cpu device, and the drips that it sheds.
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/layout.hpp"
#include "effects/vapor/rain.hpp"
#include "effects/vapor/vapor.hpp"

namespace wm::vapor {
namespace {

constexpr float fog_density = 0.6F;
constexpr float breath_reach = 1.3F;         // sigmas beyond its passage, for a long breath
constexpr float title_reach = 0.42F;         // how far from a title its mist reaches, at a scale of 1
constexpr float billow_height = 0.3F;        // the fog line ends this far above the frame, so that its edge leaves it
constexpr float beat_gust = 0.3F;            // the share of saturation that a beat brings
constexpr float halo_rate = 5.0F;            // a second
constexpr std::uint32_t drip_tries = 12;     // places at which one drip looks for enough water
constexpr float drip_excess = 0.15F;         // the wetness above `gravity_threshold` that a drip needs
constexpr float share_following = 0.42F;     // the share of drips that try to follow an earlier one's wet track
constexpr float shortest_run = 7.0F;         // radii
constexpr float fewest_rows_to_drip = 6.0F;  // terminal rows in one em
constexpr float rain_rate = 1.6F;            // runs a second for each unit of the canvas's width, at a `rain` of 1

// Drips of different laps ignore each other, so that one lap of a loop cannot change the next.
TickIndex lap_of(const Step& s, TickIndex tick) { return tick - s.loop.within(tick); }

// Adds a random amount to `due`, at a mean of `rate` a second. If that reaches 1, it takes 1 off and returns true.
bool comes_due(const Step& s, float& due, float rate, Stream stream) {
    if (s.loop.begins(s.tick)) due = 0.0F;
    due += 2.0F * unit_interval(s.tick_key(stream)) * rate * tick_seconds;
    if (due < 1.0F) return false;
    due -= 1.0F;
    return true;
}

// Picks a drip at random, whose track a new one could follow. It returns null unless that drip began at a ledge and
// still has its water.
const Drip* leader_among(std::span<const Drip> drips, const Beading& beading, std::uint32_t key) {
    if (drips.empty()) return nullptr;
    const Drip& drip = drips[key % drips.size()];
    return drip.volume > 0.0F && std::ranges::count(beading.ledges, drip.from()) > 0 ? &drip : nullptr;
}

// Whether a run from a ledge down to the ink below it lies within one letter. Such a drip would draw a bar through an
// O, which would then read as another character.
bool crosses_a_letter(const Text& text, Vec2 from, float end) {
    return std::ranges::any_of(text.glyphs, [&](const Glyph& glyph) {
        return from.x > glyph.ink.x && from.x < glyph.ink.right() && from.y > glyph.ink.y && end < glyph.ink.bottom();
    });
}

// Shrinks a field to the coarse grid and blurs it. It is halved repeatedly first, so that every cell counts.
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
    if (s.is_first) return;
    move_drips(s);
    shed_drip(s);
    if (!s.is_overlay) let_rain_run(s);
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
        drip.undried = smoothstep(0.9F, 0.2F, s.cpu.measure(progress, Reduction::probe, drip.from()).y);
}

void Vapor::move_drips(const Step& s) {
    running.reserve(most_drips);
    std::erase_if(running, [](const Drip& drip) { return drip.is_over(); });
    for (Drip& drip : running) drip.advance(tick_seconds);
    for (auto first = running.begin(); first != running.end(); ++first) {
        for (auto second = running.begin(); second != first; ++second) {
            if (lap_of(s, first->born) == lap_of(s, second->born)) merge(*first, *second);
        }
    }
}

void Vapor::shed_drip(const Step& s) {
    if (!comes_due(s, now.drips_due, drips, drip_stream) || running.size() >= most_drips) return;
    const Beading& beads = beading(s);
    if (beads.ledges.empty()) return;
    // In a terminal's blocks, a drip is as thick as a small letter's strokes, and would be read as one of them.
    if (s.character_cells && s.text.em * s.character_cells->extent().y < fewest_rows_to_drip) return;
    const auto first_of_lap =
        std::ranges::find_if(running, [&](const Drip& drip) { return drip.born >= lap_of(s, s.tick); });
    const std::span<const Drip> earlier(first_of_lap, running.end());

    const Field& wet = wetness(s);
    const float scale = scale_of(s.text);
    for (std::uint32_t attempt = 1; attempt <= drip_tries; ++attempt) {
        const std::uint32_t key = hash(s.seed, drip_stream, s.loop.within(s.tick), attempt);
        const Drip* leader = unit_interval(key) < share_following ? leader_among(earlier, beads, key) : nullptr;
        const Vec2 from = leader != nullptr ? leader->from() : beads.ledges[key % beads.ledges.size()];
        // A drip stops short of any letter below it. In a title that is an overlay, it also stays near the title.
        float floor = from.y + std::min(beads.room_below(from), 1.0F);
        if (crosses_a_letter(s.text, from, floor + 2.2F * beads.drip_radius)) continue;
        if (s.is_timed && s.is_overlay)
            floor = std::min(
                floor, s.text.ink.bottom() + title_run * mix(0.45F, 1.0F, unit_interval(scramble(key))) * s.text.em);
        const auto is_in_the_way = [&](const Drip& other) {
            return other.volume > 0.0F && length(other.at - from) < 4.0F * other.usual;
        };
        if (floor - from.y < shortest_run * beads.drip_radius || std::ranges::any_of(earlier, is_in_the_way)) continue;
        if (s.cpu.measure(wet, Reduction::probe, from).x <= gravity_threshold + drip_excess) continue;
        running.push_back(release_drip({.from = from,
                                        .floor = floor,
                                        .usual = beads.drip_radius,
                                        .speed = drip_speed * scale,
                                        .run = 0.4F * scale * std::sqrt(drip_speed),
                                        .trail_time = trail_time,
                                        .key = key,
                                        .glass = s.key(drip_stream)}));
        running.back().born = s.tick;
        if (leader != nullptr) running.back().wet_until = leader->at.y;
        return;
    }
}

// Rain runs whether the glass is breathed on or not. It stops once two thirds of `most_drips` are running, which leaves
// the rest for the letters.
void Vapor::let_rain_run(const Step& s) {
    if (!comes_due(s, now.rain_due, rain * rain_rate * s.extent.x, rain_stream)) return;
    if (3 * running.size() >= 2 * most_drips || s.progress.left() > 0.0F) return;
    const std::uint32_t key = hash(s.seed, rain_stream, s.loop.within(s.tick), 1);
    const Vec2 from{s.extent.x * unit_interval(key), 0.75F * unit_interval(scramble(key)) - 0.1F};
    const float room = std::min(beading(s).room_below(from), 0.6F);
    if (room < shortest_run * rain_radius(s)) return;
    running.push_back(release_drip({.from = from,
                                    .floor = from.y + room,
                                    .usual = rain_radius(s),
                                    .speed = 1.6F * drip_speed,
                                    .run = 0.4F,
                                    .trail_time = trail_time,
                                    .is_rain = true,
                                    .key = key,
                                    .glass = s.key(drip_stream)}));
    running.back().born = s.tick;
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
