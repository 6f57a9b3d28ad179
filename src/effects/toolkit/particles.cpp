#include "effects/toolkit/particles.hpp"

#include <bit>

namespace wm {
namespace {

constexpr std::uint32_t order_stream = 2;
// The homes are spread again if a glyph's size has changed by more than this many ems, or their spacing by more than
// this share. Scaling the whole text does not count.
constexpr float side_tolerance = 0.02F;
constexpr float spacing_tolerance = 0.005F;

struct Moving {
    Vec2 place;
    Vec2 velocity;
};

// A point, and the number of the particle that it belongs to.
struct Ranked {
    Vec2 at;
    std::size_t number;
};

// A grid with at least `count` cells. It is nearly square, since a GPU limits the length of each side.
Size grid_for(int count) {
    const int width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(count))));
    return {width, (count + width - 1) / width};
}

// Reads the first `had` cells of a buffer, and resamples them to `count` items by repeating or skipping some.
template <typename Item>
std::vector<Item> items_of(const Field& field, std::size_t had, std::size_t count) {
    std::vector<Item> cells(field.size().area());
    field.read(std::span(reinterpret_cast<float*>(cells.data()), field.spec().value_count()));
    std::vector<Item> items(count);
    for (std::size_t rank = 0; rank < count; ++rank) items[rank] = cells[std::uint64_t{rank} * had / count];
    return items;
}

template <typename Item>
void fill(Field& field, Device& device, std::vector<Item> items) {
    field.fit(device, {grid_for(static_cast<int>(items.size())), sizeof(Item) / sizeof(float)});
    items.resize(field.size().area(), items.back());
    field.write(std::span(reinterpret_cast<const float*>(items.data()), field.spec().value_count()));
}

// Orders points as the leaves of a k-d tree. Two even sets over like shapes then lie near each other, rank by rank.
void sort_spatially(std::span<Ranked> points, Vec2 extent) {
    if (points.size() < 2) return;
    const bool across = extent.x > extent.y;
    const std::size_t half = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + half, {}, [across](const Ranked& point) {
        return std::pair(across ? point.at.x : point.at.y, point.number);
    });
    extent = extent * (across ? Vec2{0.5F, 1.0F} : Vec2{1.0F, 0.5F});
    sort_spatially(points.first(half), extent);
    sort_spatially(points.subspan(half), extent);
}

// Reorders `points` so that each lies near the point of `others` that has the same index.
std::vector<Vec2> paired_with(std::span<const Vec2> others, std::span<const Vec2> points, Vec2 extent) {
    const auto sorted = [extent](std::span<const Vec2> places) {
        std::vector<Ranked> ranked(places.size());
        for (std::size_t number = 0; number < places.size(); ++number) ranked[number] = {places[number], number};
        sort_spatially(ranked, extent);
        return ranked;
    };
    const std::vector<Ranked> theirs = sorted(others);
    std::vector<Vec2> paired(points.size());
    for (std::size_t rank = 0; const Ranked& own : sorted(points)) paired[theirs[rank++].number] = own.at;
    return paired;
}

// Maps a place in one rectangle to the corresponding place in another.
Vec2 mapped(Vec2 place, Rect from, Rect to) {
    return to.corner() + (place - from.corner()) / from.extent() * to.extent();
}

// Moves points in a text to follow its new layout. `ink` and `glyphs` are the bounds of the old layout. Each point goes
// with the glyph that covers it most, or with the whole text if the number of glyphs has changed, as when a ligature
// forms.
std::vector<Vec2> moved_with(const Text& text, Rect ink, std::span<const Rect> glyphs, std::vector<Vec2> points) {
    if (glyphs.empty() || glyphs.size() != text.glyphs.size()) {
        for (Vec2& point : points) point = mapped(point, ink, text.ink);
        return points;
    }
    const Placement map{grid_of(std::clamp(8.0F * static_cast<float>(points.size()), 2e5F, 4e6F), ink.extent()), ink};
    std::vector<std::pair<std::uint8_t, std::uint32_t>> owners(map.size.area());  // the best coverage, and its glyph
    for (std::uint32_t number = 0; number < glyphs.size(); ++number) {
        const Glyph& glyph = text.glyphs[number];
        const CellRange cells = map.cells_under(glyphs[number].grown(1.0F / map.cells_per_unit().y));
        if (cells.empty()) continue;
        const Rect area = map.part(cells).area;
        const Vec2 corner = mapped(area.corner(), glyphs[number], glyph.ink);
        const Vec2 extent = area.extent() / glyphs[number].extent() * glyph.ink.extent();
        const Coverage drawn = glyph.shape->draw({corner.x, corner.y, extent.x, extent.y}, cells.size(), glyph.cluster);
        auto level = drawn.pixels.begin();
        for (int y = cells.top; y < cells.bottom; ++y) {
            for (int x = cells.left; x < cells.right; ++x) {
                auto& owner = owners[static_cast<std::size_t>(y) * map.size.width + x];
                owner = std::max(owner, {*level++, number});
            }
        }
    }
    for (Vec2& point : points) {
        const Vec2 cell = (point - ink.corner()) * map.cells_per_unit();
        const std::size_t row = std::clamp(static_cast<int>(cell.y), 0, map.size.height - 1);
        const std::size_t column = std::clamp(static_cast<int>(cell.x), 0, map.size.width - 1);
        const std::uint32_t number = owners[row * map.size.width + column].second;
        point = mapped(point, glyphs[number], text.glyphs[number].ink);
    }
    return points;
}

}  // namespace

Buffer& Particles::attribute(int channels) {
    attribute_channels_.push_back(channels);
    return attributes_.emplace_back(owner_);
}

bool Particles::settle(const Step& step, int count) {
    const Text& text = step.text;
    const int had = homes_.count;
    const bool is_another = had == 0 || step.passage != homes_.passage || text.letters_hash != homes_.letters;
    Stipple homes = stipple(text.shape(), count);
    if (is_another) {
        // Shuffle the homes locally. In strict order from the left, a word would form with straight seams where the
        // last word had gaps.
        const auto reach = static_cast<std::uint32_t>(count / 40 + 1);
        for (std::uint32_t rank = 0; rank + reach < homes.points.size(); ++rank)
            std::swap(homes.points[rank], homes.points[rank + hash(step.seed, order_stream, 0, rank) % reach]);
    }

    if (had == 0) {
        std::vector<Moving> resting(count);
        for (std::size_t number = 0; number < resting.size(); ++number) resting[number].place = homes.points[number];
        fill(motion, step.device, std::move(resting));
    } else if (!is_another) {
        follow(step, homes);
    } else if (had != count) {
        fill(motion, step.device, items_of<Moving>(motion, had, count));
    }
    fill(home, step.device, std::move(homes.points));
    for (std::size_t index = 0; had != count && index < attributes_.size(); ++index)
        static_cast<Field&>(attributes_[index]) = Field(step.device, {grid_for(count), attribute_channels_[index]});

    static_cast<Homes&>(homes_) = {count,  homes.spacing, step.passage, text.letters_hash, text.ink.grown(1e-4F),
                                   text.em};
    glyph_inks_.clear();
    for (const Glyph& glyph : text.glyphs) glyph_inks_.push_back(glyph.ink);
    return is_another;
}

void Particles::follow(const Step& step, Stipple& homes) {
    const Text& text = step.text;
    const std::size_t count = homes.points.size();
    const std::vector<Vec2> before = items_of<Vec2>(home, homes_.count, count);
    std::vector<Vec2> moved = moved_with(text, homes_.ink, glyph_inks_, before);

    // Homes that still fit their glyphs are kept. New ones in each frame of an animated layout would flicker.
    const float growth = text.em / homes_.em;
    const auto has_kept_shape = [&](Rect ink, const Glyph& glyph) {
        return length(ink.extent() * growth - glyph.ink.extent()) < side_tolerance * text.em;
    };
    if (static_cast<int>(count) == homes_.count && std::ranges::equal(glyph_inks_, text.glyphs, has_kept_shape) &&
        std::abs(homes_.spacing * growth - homes.spacing) < spacing_tolerance * homes.spacing) {
        homes = {std::move(moved), homes_.spacing * growth};
    } else {
        homes.points = paired_with(moved, homes.points, text.ink.extent());
    }

    // A tenth of the side of a square with as much ink as the text.
    const float near = 0.1F * homes_.spacing * std::sqrt(static_cast<float>(homes_.count)) + 1e-6F;
    std::vector<Moving> motions = items_of<Moving>(motion, homes_.count, count);
    for (std::size_t number = 0; number < count; ++number) {
        Vec2& place = motions[number].place;
        place = place +
                (homes.points[number] - before[number]) * smoothstep(2.0F * near, near, length(place - before[number]));
    }
    fill(motion, step.device, std::move(motions));
}

}  // namespace wm
