#include "effects/handwriting/handwriting.hpp"

namespace wm::handwriting {

float written_by(const Progress& progress) { return (progress.arrived() - 0.05F) / 0.94F; }

const Course& Handwriting::course(const Moment& m) const {
    return course_.get({m.text.id}, [&] { return course_through(m.text); });
}

void Handwriting::step(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    Surroundings::fit(s, wash, round.cells, 3);
    const bool was_wet = is_wet();
    recent.update(s);
    // In a caption, the beat with which a word is spoken lets a drop of water fall on it.
    if (s.beat() > 0.0F && s.keeps_shape && s.is_overlay && wash_amount > 0.0F) {
        recent.click = s.text.ink.centre();
        recent.since_click = recent.idle = 0.0F;
    }
    if (recent.begins || (was_wet && !is_wet())) wash.clear();
    if (s.is_first || !is_wet()) return;

    const float seconds = haste_of(s.progress, usual_exit) * tick_seconds;
    const float since = recent.since_click;
    const float drop_size = s.keeps_shape ? std::max(2.5F * round.height, 1.3F * s.text.ink.width) : round.height;
    const Wetting wetting{.stroke = s.stroke,
                          .radius = s.pointer ? smear / capital_height * round.height : 0.0F,
                          .drop_at = recent.click,
                          .drop_radius = since < 1.2F ? drop_size * (0.12F + 0.5F * std::sqrt(since)) : 0.0F,
                          .drop_speed = drop_size * 0.3F / std::sqrt(since + 0.03F) * smoothstep(1.2F, 0.6F, since),
                          .height = round.height,
                          .swirl = swirl,
                          .seconds = seconds,
                          .drift = s.loop.scrolled(s.time, {0.1F, -0.25F}),
                          .key = s.key(1)};
    const Field& flow = s.shade(round.cells.coarser(3), Flow{s.progress.field(s), wetting}, Format::float32);
    const Field& times = times_.get({s.text.id, round.cells}, [&] {
        Field made(s.device, {round.cells.size, 2});
        made.write(map_of(course(s), round.cells));
        return made;
    });
    wash.update(Washed{wash, flow, round.map, times, to_float4(wash.area()), written_by(s.progress),
                       1.0F / std::sqrt(round.boldness()), round.height * round.cells.cells_per_unit().y, seconds,
                       s.tick_key(2)});
}

void Handwriting::read(const Moment& m, Value& readings) const {
    const float cells_to_em = m.text.em * placement_of(wash).cells_per_unit().y;
    readings["written"] = std::clamp(written_by(m.progress), 0.0F, 1.0F);
    readings["smeared"] = m.measure(wash, Reduction::sum).x / (cells_to_em * cells_to_em);
}

// clang-format off
constexpr Preset presets[]{
    {"sepia", "Brown ink that bleeds into old paper.",
     {{"ink", "#3a1c0c"}, {"accent", "#a5611f"}, {"bleed", 2.2}, {"backdrop", "#dfc493"}}},
    {"gilt", "Gold ink on black card.",
     {{"ink", "#f0c566"}, {"accent", "#c48a24"}, {"bleed", 0}, {"drying", 8}, {"backdrop", "#17161a"}}},
    {"blueprint", "White ink on blue paper, with no pen.",
     {{"ink", "#f4f9ff"}, {"accent", "#a8d2ff"}, {"pen", false}, {"bleed", 0.6}, {"backdrop", "#174a96"}}},
    {"valentine", "Red ink on white paper.",
     {{"ink", "#b50f2e"}, {"accent", "#f0507a"}, {"backdrop", "#fcf7f5"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Handwriting>(
        {.name = "handwriting",
         .summary = "A pen writes the words in ink that shines, bleeds and dries, and water washes them away.",
         .font = "Dancing Script",
         .font_weight = 500,
         .sample = {{"Dearest", "Yours ever"}, {}},
         .presets = presets,
         .readings = {{"written", "How far the pen has come, from 0 to 1."},
                      {"smeared", "The loose ink, in square ems."}},
         .hint = {"Smear the ink, or click for a drop of water", "Smear the ink, or tap for a drop of water"},
         .usual_in = 3.2,
         .usual_out = usual_exit,
         .reach = 0.8F});
}

}  // namespace wm::handwriting
