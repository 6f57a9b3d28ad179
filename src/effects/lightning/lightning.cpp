#include "effects/lightning/lightning.hpp"

namespace wm::lightning {
namespace {

constexpr float least_gap = 0.42F;  // seconds between bolts, so that beats and clicks cannot flash three times a second
constexpr float diffusivity = 0.02F;  // square letter heights a second

}  // namespace

const Lightning::Prepared& Lightning::prepared(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    return prepared_.get({m.text.id, round.cells, m.seed}, [&] {
        Prepared made{letters_of(m.text, round, m.key(m.text.letters_hash)), Field(m.device, {round.cells.size, 1})};
        made.births.cover(round.cells.area);
        made.births.write(made.letters.births);
        return made;
    });
}

// Bolts strike only the top line, since they would have to cross it to reach another.
Vec2 Lightning::target(const Moment& m, std::uint32_t random) const {
    const Targets& letters = prepared(m).letters;
    const auto count =
        std::ranges::count_if(letters.first_glyphs, [&](std::size_t glyph) { return m.text.glyphs[glyph].line == 0; });
    return count == 0 ? m.text.ink.centre()
                      : letters.struck_at[static_cast<std::size_t>(unit_interval(random) * static_cast<float>(count))];
}

void Lightning::step(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    Surroundings::fit(s, heat, round.cells, 1);
    recent.update(s);
    if (recent.begins) {
        heat.clear();
        storm.strikes = {};
    }
    for (Strike& strike : storm.strikes) strike.age = std::min(strike.age + tick_seconds, 1e3F);
    const TickIndex turn = s.loop.beat(s.time + tick_seconds, std::max(strikes, 0.01F));
    const bool is_on_beat = s.beat() > 0.5F;
    const bool is_due = is_on_beat || (!s.has_music && turn != s.loop.beat(s.time, std::max(strikes, 0.01F)));
    const bool is_held = s.progress.arrived() >= 1.0F && (s.progress.left() <= 0.0F || is_on_beat);
    if (storm.strikes[0].age > least_gap && (s.click() || (is_due && is_held && strikes > 0.0F && !s.pointer))) {
        // Steps of the golden ratio take each bolt far from the last.
        const std::uint32_t spread =
            s.key(1) + 0x9E3779B9U * static_cast<std::uint32_t>(is_on_beat ? s.loop.within(s.tick) : turn);
        std::shift_right(storm.strikes.begin(), storm.strikes.end(), 2);
        storm.strikes[1] = {};
        storm.strikes[0] = {s.click().value_or(target(s, spread)), s.click() || is_on_beat ? 0.0F : -leader_time,
                            s.tick_key(2)};
        ++storm.count;
        // Two bolts in three fork, and take a second letter.
        if (!s.click() && s.tick_key(5) % 3 != 0)
            storm.strikes[1] = {target(s, spread + 0x78000000U), storm.strikes[0].age - 0.05F, s.tick_key(6)};
    }
    if (s.is_poster && is_held && !s.character_cells)
        storm.strikes = {{{target(s, 0xAA000000U), 0.105F, s.key(3)}, {target(s, 0x40000000U), 0.238F, s.key(4)}}};

    const float cells_to_height = round.height * round.cells.cells_per_unit().y;
    const auto source = [&](const Strike& strike) {
        return float4{strike.at.x, strike.at.y, strike.age >= 0.0F && strike.age < 0.25F ? 1.25F : 0.0F,
                      0.4F + 3.2F * strike.age};
    };
    // The explicit step is stable only while a cell gives less than a quarter of its heat to each neighbour.
    const Heating heating{.conduction = std::min(diffusivity * tick_seconds * cells_to_height * cells_to_height, 0.2F),
                          .kept = kept_per_tick(1.0F / cooling),
                          .first = source(storm.strikes[0]),
                          .second = source(storm.strikes[1]),
                          .finger = {s.stroke.z, s.stroke.w, s.pointer ? 0.75F : 0.0F, 0.7F},
                          .per_height = 1.0F / round.height,
                          .at_once = s.is_first && is_held ? 0.6F : 0.0F};
    heat.update(Conducted{heat, prepared(s).births, s.progress.field(s), heating});
}

void Lightning::read(const Moment& m, Value& readings) const {
    readings["strikes"] = storm.count;
    readings["heat"] = m.measure(heat, Reduction::maximum).x;
}

// clang-format off
constexpr Preset presets[]{
    {"plasma", "Violet arcs all over the letters, and pink scars.",
     {{"accent", "#b45cff"}, {"scar_colour", "#ff3d9a"}, {"arcs", 2.6}, {"backdrop", "#150a22"}}},
    {"thunder", "Gold letters under a brown sky, with showers of sparks.",
     {{"ink", "#ffcf70"}, {"accent", "#ffc47a"}, {"scar_colour", "#ff4a12"}, {"sparks", 3}, {"arcs", 0.5}, {"backdrop", "#1c120a"}}},
    {"reactor", "Green arcs and scars that stay hot, and no bolts in the hold.",
     {{"accent", "#35ff9a"}, {"ink", "#b5d6c6"}, {"strikes", 0}, {"cooling", 6}, {"arcs", 2}, {"backdrop", "#04130e"}}},
    {"overcast", "Dark iron and blue bolts under a pale sky.",
     {{"ink", "#222a3c"}, {"accent", "#1f45ff"}, {"scar_colour", "#ff5a14"},  {"glow", 0.3}, {"floor", 0.5}, {"backdrop", "#e6eaf2"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Lightning>(
        {.name = "lightning",
         .summary = "Bolts strike letters of steel into being, arcs crawl over them, and their scars cool.",
         .font = "Cinzel",
         .font_weight = 900,
         .sample = {{"STORM", "THUNDER"}, {}},
         .presets = presets,
         .readings = {{"strikes", "How many bolts have come during holds."},
                      {"heat", "Of the hottest place, where 1 is yellow."}},
         .hint = {"Draw the arcs, or click for a bolt", "Draw the arcs, or tap for a bolt"},
         .usual_in = 2.0,
         .usual_out = 1.5,
         .reach = 1.0F,
         .shades_of_accent = {"scar_colour"}});
}

}  // namespace wm::lightning
