#include "effects/toolkit/stipple.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"

namespace wm {
namespace {

// Points on a square that tiles the plane, at a density of one to each unit of area.
struct Tile {
    std::vector<Vec2> points;
    float side = 0.0F;
};

// Poisson-disc sampling by dart throwing: a random point is kept if it is at least one unit from all the others. The
// grid's cells are small enough to hold only one point each.
Tile throw_darts() {
    constexpr int cells = 128;
    constexpr float cell = 0.7F;
    constexpr int rounds = 10;
    std::vector<std::optional<Vec2>> grid(cells * cells);  // from the cell's corner
    const auto is_clear = [&](int x, int y, Vec2 dart) {
        for (const int dy : {0, -1, 1, -2, 2}) {
            for (const int dx : {0, -1, 1, -2, 2}) {
                const auto& other = grid[((y + dy) & (cells - 1)) * cells + ((x + dx) & (cells - 1))];
                const Vec2 apart = other.value_or(Vec2{9.0F, 9.0F}) + Size{dx, dy}.extent() * cell - dart;
                if (dot(apart, apart) < 1.0F) return false;
            }
        }
        return true;
    };

    Tile tile;
    for (std::uint32_t dart = 0; dart < rounds * cells * cells; ++dart) {
        const std::uint32_t random = scramble(dart + 1);
        const int x = static_cast<int>(random % cells);
        const int y = static_cast<int>(random / cells % cells);
        const Vec2 within = Vec2{unit_interval(random), unit_interval(scramble(random))} * cell;
        if (grid[y * cells + x] || !is_clear(x, y, within)) continue;
        grid[y * cells + x] = within;
        tile.points.push_back(Size{x, y}.extent() * cell + within);
    }
    tile.side = std::sqrt(static_cast<float>(tile.points.size()));
    for (Vec2& point : tile.points) point = point * (tile.side / (cells * cell));
    std::ranges::stable_sort(tile.points, {}, &Vec2::x);
    return tile;
}

class Ink {
  public:
    Ink(const Shape& shape, int count)
        : area_(shape.ink),
          coverage_(shape.draw(area_,
                               grid_of(std::clamp(40.0F * static_cast<float>(count), 5e5F, 8e6F), area_.extent()), {})),
          per_unit_(coverage_.size.extent() / area_.extent()),
          // The threshold is half of the greatest coverage, so that hairlines, which fill no pixel, still count.
          threshold_(static_cast<std::uint8_t>((std::ranges::max(coverage_.pixels) + 1) / 2)) {}

    const Rect& bounds() const { return area_; }

    float area() const {
        const auto inside =
            std::ranges::count_if(coverage_.pixels, [&](std::uint8_t level) { return level >= threshold_; });
        return static_cast<float>(inside) / (per_unit_.x * per_unit_.y);
    }

    // Whether there is ink at this offset from the top left of the bounds. The offset must not be negative.
    bool covers(Vec2 offset) const {
        const Vec2 at = offset * per_unit_;
        if (at.x >= coverage_.size.extent().x || at.y >= coverage_.size.extent().y) return false;
        return coverage_
                   .pixels[static_cast<std::size_t>(at.y) * coverage_.size.width + static_cast<std::size_t>(at.x)] >=
               threshold_;
    }

  private:
    Rect area_;
    Coverage coverage_;
    Vec2 per_unit_;
    std::uint8_t threshold_;
};

// The points of the repeated tile that fall on ink. They come out from left to right, as the tile's are.
void collect(const Ink& ink, const Tile& tile, Stipple& found) {
    found.points.clear();
    const Vec2 tiles = ink.bounds().extent() / (tile.side * found.spacing);
    for (int column = 0; static_cast<float>(column) < tiles.x; ++column) {
        for (const Vec2 point : tile.points) {
            for (int row = 0; static_cast<float>(row) < tiles.y; ++row) {
                const Vec2 offset = (Size{column, row}.extent() * tile.side + point) * found.spacing;
                if (ink.covers(offset)) found.points.push_back(ink.bounds().corner() + offset);
            }
        }
    }
}

}  // namespace

Stipple stipple(const Shape& shape, int count) {
    const auto wanted = static_cast<std::size_t>(count);
    if (shape.ink.width <= 0.0F || shape.ink.height <= 0.0F) return {std::vector(wanted, shape.ink.centre()), 0.0F};
    static const Tile tile = throw_darts();
    const Ink ink(shape, count);

    // Shrink the spacing gradually until there are enough points. That keeps the surplus small, which matters because
    // removing it leaves pinholes.
    Stipple found{{}, std::sqrt(ink.area() / static_cast<float>(count))};
    for (collect(ink, tile, found); found.points.size() < wanted; collect(ink, tile, found)) {
        found.spacing *=
            0.999F * std::sqrt(std::max(static_cast<float>(found.points.size()) / static_cast<float>(count), 0.5F));
    }
    const std::size_t total = found.points.size();
    for (std::size_t point = 0; point < wanted; ++point) {
        found.points[point] = found.points[static_cast<std::size_t>(std::uint64_t{point} * total / wanted)];
    }
    found.points.resize(wanted);
    return found;
}

}  // namespace wm
