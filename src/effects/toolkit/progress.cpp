#include "effects/toolkit/progress.hpp"

#include <numeric>

#include "core/random.hpp"
#include "effects/toolkit/kernels.hpp"

namespace wm {
namespace {

using By = Stagger::By;
using Order = Stagger::Order;

constexpr double rounding = 1e-6;  // seconds
constexpr int sweep_steps = 256;
constexpr float cells_to_an_em = 16.0F;
constexpr float most_cells = 24'000.0F;
constexpr std::uint32_t order_stream = 0x4F524452;

float share_of(double elapsed, double whole) {
    if (elapsed >= whole - rounding) return 1.0F;
    return elapsed <= rounding ? 0.0F : static_cast<float>(elapsed / whole);
}

std::pair<std::span<const Rect>, int> parts_by(By by, const Text& text, const Glyph& glyph) {
    if (by == By::all) return {std::span(&text.ink, 1), 0};
    if (by == By::line) return {text.lines, glyph.line};
    return by == By::word ? std::pair(std::span(text.words), glyph.word)
                          : std::pair(std::span(text.letters), glyph.letter);
}

// A part's turn in the entrance (x) and the exit (y), from 0 for first to 1 for last. `along` runs from 0 to 1 in
// reading order, or outward from the centre for the `centre` and `edges` orders.
Vec2 turns_at(float along, Order order) {
    if (order == Order::centre) return {along, 1.0F - along};
    if (order == Order::edges) return {1.0F - along, along};
    return order == Order::backward ? Vec2{1.0F - along, 1.0F - along} : Vec2{along, along};
}

bool is_radial(Order order) { return order == Order::centre || order == Order::edges; }

}  // namespace

Turns::Turns(const Text& text, const Stagger& stagger, Rect area, std::uint32_t seed)
    : text_(text), stagger_(stagger), area_(area) {
    if (stagger.by == By::sweep && stagger.order == Order::random) stagger_.by = By::letter;
    stagger_.share = std::min(stagger.share, 0.998F);
    if (stagger_.by == By::sweep || text.glyphs.empty()) {
        stagger_.by = By::sweep;
        for (int step = 0; step < sweep_steps; ++step)
            entries_.push_back(turns_at(static_cast<float>(step) / (sweep_steps - 1), stagger.order));
        return;
    }

    std::vector<float> ranks(parts_by(stagger_.by, text, text.glyphs[0]).first.size());
    std::iota(ranks.begin(), ranks.end(), 0.0F);
    for (std::uint32_t part = 1; stagger.order == Order::random && part < ranks.size(); ++part)
        std::swap(ranks[part], ranks[hash(seed, order_stream, text.letters_hash, part) % (part + 1)]);
    if (ranks.size() == 1) stagger_.share = 0.0F;
    for (const Glyph& glyph : text.glyphs) {
        const float along =
            ranks[parts_by(stagger_.by, text, glyph).second] / std::max(static_cast<float>(ranks.size() - 1), 1.0F);
        entries_.push_back(turns_at(is_radial(stagger.order) ? std::abs(2.0F * along - 1.0F) : along, stagger.order));
    }
}

int Turns::sweep_entry(Vec2 place) const {
    const Rect ink = text_.ink.grown(1e-3F);
    const Vec2 within = (place - ink.corner()) / ink.extent();
    const bool leftward = !text_.shape().lines.empty() && text_.shape().lines[0].right_to_left;
    // A straight sweep slants, so that several lines come in reading order. A radial sweep's rings follow the text's
    // shape, but are not squashed as flat as a single line is.
    const float along =
        is_radial(stagger_.order)
            ? 1.8F * length((place - ink.centre()) / Vec2{ink.width, std::max(ink.height, 0.4F * ink.width)})
            : mix(leftward ? 1.0F - within.x : within.x, within.y, text_.lines.size() > 1 ? 0.45F : 0.1F);
    return static_cast<int>(std::lround(std::clamp(along, 0.0F, 1.0F) * (sweep_steps - 1)));
}

// Two numbers for each cell: the column and the row of its entry in the table.
std::vector<float> Turns::entry_map(Placement placement) const {
    const auto place_of = [&](int x, int y) { return placement.part({x, y, x + 1, y + 1}).area.centre(); };
    const auto gap = [](float at, float low, float high) { return std::max(low - at, at - high); };
    std::vector<float> map;
    std::vector<int> row(placement.size.width);
    for (int y = 0, line = -1; y < placement.size.height; ++y) {
        if (stagger_.by == By::sweep) {
            for (int x = 0; x < placement.size.width; ++x) row[x] = sweep_entry(place_of(x, y));
        } else {
            const auto to_line = [&](Rect ink) { return gap(place_of(0, y).y, ink.y, ink.bottom()); };
            const auto nearest =
                static_cast<int>(std::ranges::min_element(text_.lines, {}, to_line) - text_.lines.begin());
            const auto first = std::ranges::lower_bound(text_.glyphs, nearest, {}, &Glyph::line);
            const auto end = std::ranges::upper_bound(text_.glyphs, nearest, {}, &Glyph::line);
            for (int x = 0; nearest != line && x < placement.size.width; ++x) {
                const float across = place_of(x, y).x;
                const auto to_glyph = [&](const Glyph& glyph) { return gap(across, glyph.ink.x, glyph.ink.right()); };
                row[x] = static_cast<int>(std::ranges::min_element(first, end, {}, to_glyph) - text_.glyphs.begin());
            }
            line = nearest;
        }
        for (const int entry : row) {
            const Vec2 cell = Size{entry % Instances::row_length, entry / Instances::row_length}.extent();
            map.insert(map.end(), {cell.x, cell.y});
        }
    }
    return map;
}

bool Progress::is_arriving() const { return age < in + 0.999 * seconds_at(1); }

Vec2 Progress::whole_at(double seconds) const {
    return {share_of(seconds, in), stays ? 0.0F : share_of(seconds - in - hold, out)};
}

Vec2 Progress::staggered(Vec2 whole, Vec2 turn) const {
    const Vec2 own = (whole - turn * turns_.stagger_.share) / own_share();
    return {std::clamp(turns_.stagger_.in_ease(own.x), 0.0F, 1.0F),
            std::clamp(turns_.stagger_.out_ease(own.y), 0.0F, 1.0F)};
}

Vec2 Progress::of(std::size_t glyph, float seconds_ago) const {
    const Glyph& own = turns_.text_.glyphs[glyph];
    // With no entrance the text has always been there, so a blur does not reach back to before it.
    const double then = std::max(age - seconds_ago, std::min(age, 0.0));
    const Vec2 turn = turns_.entries_[turns_.stagger_.by == By::sweep ? turns_.sweep_entry(own.ink.centre()) : glyph];
    return staggered(whole_at(then), turn);
}

std::pair<Rect, int> Progress::part_of(std::size_t glyph) const {
    const auto [parts, number] = parts_by(turns_.stagger_.by, turns_.text_, turns_.text_.glyphs[glyph]);
    return {parts[number], number};
}

const Field& Progress::field(const Workspace& work) const {
    const Vec2 extent = turns_.area_.extent();
    const float per_unit = cells_to_an_em / turns_.text_.em;
    const Placement placement{
        grid_of(std::clamp(extent.x * extent.y * per_unit * per_unit, 4000.0F, most_cells), extent), turns_.area_};
    if (turns_.map_.fit(work.device, {placement.size, 2})) turns_.map_.write(turns_.entry_map(placement));

    const bool is_sweep = turns_.stagger_.by == By::sweep;
    const Vec2 whole = whole_at(age);
    turns_.values_.clear();
    for (std::size_t entry = 0; entry < turns_.entries_.size(); ++entry) {
        const Vec2 own = is_sweep ? staggered(whole, turns_.entries_[entry]) : of(entry);
        turns_.values_.push_back({own.x, own.y, pulse_});
    }
    turns_.table_.upload(work.device, turns_.values_);
    return work.shade(placement, toolkit::ProgressField{turns_.map_, turns_.table_[0]});
}

float share_per_tick(float folds, double seconds) {
    return 1.0F - std::exp(-folds * tick_seconds / std::max(static_cast<float>(seconds), 1e-3F));
}

}  // namespace wm
