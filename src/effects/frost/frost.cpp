#include "effects/frost/frost.hpp"

namespace wm::frost {
namespace {

constexpr Size bead_slots{32, 16};
constexpr float diffusivity = 0.012F;  // square letter heights a second
constexpr float usual_exit = 2.2F;     // seconds

// The starting point (x and y) and the full volume (z) of each bead of water. Every icicle has one. The rest alternate
// between the letters, where they tend to be larger, and the near crystals.
std::vector<float4> homes_of_beads(const Crystals& crystals, const Surroundings& round, std::uint32_t key) {
    std::vector<float4> homes;
    homes.reserve(bead_slots.area());
    for (const Icicle& icicle : crystals.icicles)
        homes.push_back({icicle.root.x, icicle.root.y + 0.6F * icicle.length, 1.0F});
    const std::vector<Vec2> inside = round.places_between(0.0F, HUGE_VALF);
    const auto count = static_cast<std::size_t>(std::min(260.0F * round.ink_area, 1e4F));
    for (std::uint32_t number = 0; homes.size() < std::min(count, bead_slots.area()) && !crystals.near.empty();
         ++number) {
        const std::uint32_t random = scramble(key + number);
        const bool is_on_letter = number % 2 == 0 && !inside.empty();
        const Vec2 place =
            is_on_letter ? inside[random % inside.size()] : crystals.near[random % crystals.near.size()].head;
        homes.push_back(
            {place.x, place.y, std::pow(unit_interval(scramble(random)), is_on_letter ? 3.5F : 7.0F) + 0.02F});
    }
    homes.resize(bead_slots.area());
    return homes;
}

}  // namespace

const Frost::Grown& Frost::grown(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    return grown_.get({m.text.id, round.cells, round.visible, m.seed, spread, curl, icicles}, [&] {
        Grown made{grow(m.text, round, {spread / capital_height, curl, icicles}, m.key(m.text.letters_hash)),
                   Field(m.device, {bead_slots, 4})};
        const std::vector<float4> homes = homes_of_beads(made.crystals, round, m.key(1));
        made.bead_homes.write(std::span(&homes[0].x, 4 * homes.size()));
        return made;
    });
}

void Frost::step(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    Surroundings::fit(s, heat, round.cells, 1);
    beads.fit(s.device, {bead_slots, 3});
    recent.update(s);
    if (recent.begins) {
        heat.clear();
        beads.clear();
    }
    if (s.is_first || !is_wet()) return;

    const float cells_to_height = round.height * round.cells.cells_per_unit().y;
    const float radius = warmth / capital_height * round.height;
    // The explicit step is stable only while a cell gives less than a quarter of its heat to each neighbour.
    const Warming warming{
        .conduction = std::min(diffusivity * tick_seconds * cells_to_height * cells_to_height, 0.2F),
        .cooling = tick_seconds / refreeze,
        .stroke = s.stroke,
        .radius = s.pointer ? 0.7F * radius : 0.0F,
        .burst_at = recent.click,
        .burst_radius = recent.since_click < 0.2F ? round.height * (0.15F + 1.2F * recent.since_click) : 0.0F};
    heat.update(Conducted{heat, warming});
    const float haste = haste_of(s.progress, usual_exit);
    const Field& progress = s.progress.field(s);
    beads.update(RunBead{beads, grown(s).bead_homes, heat, to_float4(heat.area()), progress, to_float4(progress.area()),
                         haste * tick_seconds, s.key(2)});
}

float Frost::melted(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    const float cells_to_em = m.text.em * round.cells.cells_per_unit().y;
    return m.measure(m.shade(placement_of(heat), Melted{heat}, Format::float32), Reduction::sum).x /
           (cells_to_em * cells_to_em);
}

void Frost::read(const Moment& m, Value& readings) const { readings["melted"] = melted(m); }

// clang-format off
constexpr Preset presets[]{
    {"hoar", "Straight, six-sided crystals and icicles.",
     {{"curl", 0}, {"spread", 0.55}, {"icicles", 1}, {"accent", "#7fb4d6"}, {"backdrop", "#0a1420"}}},
    {"glacier", "Clear turquoise ice with long icicles.",
     {{"spread", 0}, {"icicles", 1.9}, {"accent", "#12cfd6"}, {"backdrop", "#01141a"}}},
    {"aurora", "Long violet crystals that sparkle.",
     {{"spread", 1.1}, {"glints", 2.5}, {"ink", "#fdf0ff"}, {"accent", "#a262f5"}, {"backdrop", "#0b0418"}}},
    {"snow", "Deep blue ice on a white ground.",
     {{"spread", 0.55}, {"curl", 0}, {"icicles", 0.8}, {"solid", 0.55}, {"ink", "#124a8c"}, {"accent", "#5aa5e6"}, {"backdrop", "#f1f6fb"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Frost>({.name = "frost",
                                .summary = "Crystals grow over letters of ice and out of them, glint, and melt.",
                                .font = "Manrope",
                                .font_weight = 800,
                                .sample = {{"FROST", "WINTER"}, {}},
                                .presets = presets,
                                .readings = {{"melted", "The area that the pointer has melted, in square ems."}},
                                .hint = {"Melt a path through the frost", "Melt a path through the frost"},
                                .usual_in = 2.0,
                                .usual_out = usual_exit,
                                .reach = 1.0F});
}

}  // namespace wm::frost
