#include "effects/sand/sand.hpp"

#include <numeric>

namespace wm::sand {
namespace {

constexpr float falling_share = 0.4F;  // the share of crumbled sand that lands; the wind takes the rest
constexpr std::size_t most_spouts = 48;

// Finds up to five overhangs in the letters, from which sand trickles to the stroke or the floor below.
std::vector<Stream> trickles_of(const Text& text, const Surroundings& round, const std::vector<int>& glyphs,
                                std::uint32_t key) {
    std::vector<Stream> found;
    const Placement cells = placement_of(round.map);
    const float step = 1.0F / cells.cells_per_unit().y;
    const float floor = floor_of(text);
    for (std::uint32_t trial = 0; trial < 60 && found.size() < 5; ++trial) {
        const Vec2 start =
            text.ink.corner() +
            Vec2{unit_interval(scramble(key + trial)), unit_interval(scramble(key - trial - 1))} * text.ink.extent();
        const auto is_ink = [&](float y) { return round.depth_at({start.x, y}) > 0.0F; };
        Stream stream{start.x, start.y};
        while (is_ink(stream.top) && stream.top < floor) stream.top += step;
        for (stream.bottom = stream.top; !is_ink(stream.bottom) && stream.bottom < floor;) stream.bottom += step;
        const bool is_apart = std::ranges::all_of(
            found, [&](const Stream& other) { return std::abs(other.x - stream.x) > 0.7F * round.height; });
        if (!is_ink(start.y) || stream.bottom - stream.top < 0.25F * round.height || !is_apart) continue;
        stream.glyph = glyphs[cells.cells_under({start.x, start.y, step, step}).left % glyphs.size()];
        found.push_back(stream);
    }
    return found;
}

}  // namespace

const Layout& Sand::layout(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    return layout_.get({m.text.id, round.cells, m.seed}, [&] {
        const Placement cells = placement_of(round.map);
        const auto columns = static_cast<std::size_t>(cells.size.width);
        Layout made{std::vector<float>(columns),
                    std::vector<int>(columns),
                    {},
                    {},
                    Field(m.device, {{cells.size.width, 1}, 1})};
        made.from_spout.cover(cells.area);
        if (m.text.glyphs.empty()) return made;
        for (std::size_t cell = 0; cell < round.depths.size(); ++cell)
            made.ink[cell % columns] += round.depths[cell] > 0.0F ? 1.0F / cells.cells_per_unit().y : 0.0F;
        const auto x_of = [&](std::size_t column) {
            return cells.area.x + (static_cast<float>(column) + 0.5F) / cells.cells_per_unit().x;
        };
        const auto nearest_glyph = [&](float x) {
            return static_cast<int>(
                std::ranges::min_element(m.text.glyphs, {},
                                         [&](const Glyph& glyph) { return std::abs(glyph.ink.centre().x - x); }) -
                m.text.glyphs.begin());
        };
        // Spouts go over the columns with the most ink, and are more than `spacing` apart.
        const float spacing = std::max(0.5F * round.height, m.text.ink.width / most_spouts);
        std::vector<std::size_t> order(columns);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t column) { return made.ink[column]; });
        for (const std::size_t column : order) {
            made.glyphs[column] = nearest_glyph(x_of(column));
            const bool is_apart = std::ranges::all_of(
                made.spouts, [&](const Stream& other) { return std::abs(other.x - x_of(column)) > spacing; });
            if (made.ink[column] > 0.0F && is_apart)
                made.spouts.push_back({x_of(column), 0.0F, 0.0F, made.glyphs[column]});
        }
        std::vector<float> gaps(columns, spacing);
        for (std::size_t column = 0; column < columns; ++column) {
            for (const Stream& spout : made.spouts)
                gaps[column] = std::min(gaps[column], std::abs(spout.x - x_of(column)));
        }
        made.from_spout.write(gaps);
        made.trickles = trickles_of(m.text, round, made.glyphs, m.key(m.text.letters_hash));
        return made;
    });
}

void Sand::move_heaps(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    const Layout& plan = layout(s);
    const Placement cells = placement_of(round.map);
    const float width = 1.0F / cells.cells_per_unit().x;
    const auto add = [&](std::size_t column, float height) {
        heaps[column] += falling_share * height;
        tally.freed += height * width;
        tally.blown += (1.0F - falling_share) * height * width;
    };
    const auto pour = [&](float x, float area) {
        add(std::min<std::size_t>(cells.cells_under({x, 0.0F, width, 1.0F}).left, heaps.size() - 1),
            area * round.height * round.height * tick_seconds / width);
    };
    for (const Stream& trickle : plan.trickles) {
        if (trickle.bottom >= floor_of(s.text) && !s.keeps_shape)
            pour(trickle.x, 0.012F * trickles * s.progress.settled());
    }
    if (s.pointer && round.depth_at(*s.pointer) > -0.05F) pour(s.pointer->x, 0.22F * s.progress.settled());

    const float seconds = haste_of(s.progress, usual_exit) * tick_seconds;
    for (std::size_t column = 0; column < heaps.size() && !s.text.glyphs.empty(); ++column) {
        const float own = s.progress.left() > 0.0F ? s.progress.of(plan.glyphs[column]).y : 0.0F;
        const float share = smoothstep(0.2F, 0.72F, own);
        add(column, plan.ink[column] * std::max(share - std::exchange(freed[column], share), 0.0F));
        const float lifted = heaps[column] * (0.3F + 7.0F * smoothstep(0.62F, 1.0F, own)) * seconds;
        heaps[column] = heaps[column] < 1e-7F ? 0.0F : heaps[column] - lifted;
        tally.blown += lifted * width;
    }
    slide(heaps, width, 12);
}

void Sand::step(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    Surroundings::fit(s, wear, round.cells, 2);
    recent.update(s);
    if (recent.begins || heaps.size() != layout(s).ink.size()) {
        wear.clear();
        heaps.assign(layout(s).ink.size(), 0.0F);
        freed.assign(heaps.size(), 0.0F);
        static_cast<SandTally&>(tally) = {};
    }
    if (s.is_first) return;
    move_heaps(s);
    knock.since = std::min(knock.since + tick_seconds, 1e3F);
    if (s.click()) static_cast<Knock&>(knock) = {recent.click, 1.0F, 0.0F};
    if (s.beat() > 0.6F && !s.keeps_shape && !s.text.glyphs.empty()) {
        const Rect letter = s.text.glyphs[s.tick_key(4) % s.text.glyphs.size()].ink;
        static_cast<Knock&>(knock) = {{letter.x + 0.7F * letter.width, letter.y}, 0.45F, 0.0F};
    }
    if (std::min(recent.idle, knock.since) > 5.0F) return;
    const float radius = erosion / capital_height * round.height;
    wear.update(Worn{wear, s.stroke, s.pointer ? radius : 0.0F, knock.at,
                     knock.since < 0.15F ? knock.size * round.height * (0.35F + 3.0F * knock.since) : 0.0F,
                     tick_seconds});
}

void Sand::read(const Moment& m, Value& readings) const {
    const float square_em = m.text.em * m.text.em;
    readings["heaped"] = std::accumulate(heaps.begin(), heaps.end(), 0.0F) /
                         placement_of(surveyor.of(m).map).cells_per_unit().x / square_em;
    readings["worn"] =
        m.measure(wear, Reduction::sum).x / std::pow(placement_of(wear).cells_per_unit().y, 2.0F) / square_em;
}

// clang-format off
constexpr Preset presets[]{
    {"mars", "Deeply weathered red rock in a gale.",
     {{"accent", "#f08552"}, {"weathering", 1.6}, {"wind", 1.9}, {"trickles", 2}, {"backdrop", "#8a341c"}}},
    {"moon", "Grey dust in still air.",
     {{"accent", "#d9dce3"}, {"wind", 0.25}, {"backdrop", "#4d525e"}}},
    {"beach", "Damp brown sand on a pale shore.",
     {{"accent", "#8a5526"}, {"weathering", 0.6}, {"backdrop", "#f3e3c6"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Sand>({.name = "sand",
                               .summary = "Sand pours into letters of stone, which trickle, crumble and blow away.",
                               .font = "Manrope",
                               .font_weight = 800,
                               .sample = {{"SAND", "DUNES"}, {}},
                               .presets = presets,
                               .readings = {{"heaped", "The loose sand on the ground, in square ems."},
                                            {"worn", "The area that the pointer has eroded, in square ems."}},
                               .hint = {"Wear the stone away", "Wear the stone away"},
                               .usual_in = 2.2,
                               .usual_out = usual_exit,
                               .in_scenery = {"backdrop", "box"}});
}

}  // namespace wm::sand
