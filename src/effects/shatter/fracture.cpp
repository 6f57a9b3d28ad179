#include "effects/shatter/fracture.hpp"

#include <array>
#include <utility>

#include "core/random.hpp"
#include "effects/toolkit/bounds.hpp"

namespace wm::shatter {
namespace {

constexpr int wedges = 19;
constexpr float growth = 0.13F;  // how much a cell's size grows for each unit of distance from the impact

// Calls keep(corner) for the corners of the part that lies on the normal's side of a line.
template <typename Corners, typename Keep>
void clip(const Corners& corners, std::size_t count, Vec2 through, Vec2 normal, const Keep& keep) {
    for (std::size_t at = 0; at < count; ++at) {
        const Vec2 from = corners[at];
        const Vec2 to = corners[(at + 1) % count];
        const float before = dot(from - through, normal);
        const float after = dot(to - through, normal);
        if (before >= 0.0F) keep(from);
        if (before * after < 0.0F) keep(mix(from, to, before / (before - after)));
    }
}

Polygon clipped(const Polygon& polygon, Vec2 through, Vec2 normal) {
    Polygon part;
    clip(polygon, polygon.size(), through, normal, [&](Vec2 corner) { part.push_back(corner); });
    return part;
}

template <typename Corners>
float area_within(const Corners& corners, std::size_t count) {
    float twice = 0.0F;
    for (std::size_t at = 2; at < count; ++at) {
        const Vec2 first = corners[at - 1] - corners[0];
        const Vec2 second = corners[at] - corners[0];
        twice += first.x * second.y - first.y * second.x;
    }
    return 0.5F * twice;
}

}  // namespace

float area_of(const Polygon& polygon) { return area_within(polygon, polygon.size()); }

Rect bounds_of(const Polygon& polygon) {
    Bounds bounds;
    for (const Vec2 corner : polygon) bounds.add(corner);
    return bounds.rect();
}

float share_in(const Polygon& polygon, Vec2 centre, float side) {
    std::array<Vec2, 24> corners{{{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}}};
    std::size_t count = 4;
    for (std::size_t edge = 0; edge < polygon.size() && count > 0; ++edge) {
        const Vec2 along = polygon[(edge + 1) % polygon.size()] - polygon[edge];
        const std::array before = corners;
        clip(before, std::exchange(count, 0), (polygon[edge] - centre) / side, {-along.y, along.x}, [&](Vec2 corner) {
            if (count < corners.size()) corners.at(count++) = corner;
        });
    }
    return area_within(corners, count);
}

std::vector<Polygon> fracture(Rect sheet, Vec2 impact, float finest, std::uint32_t key) {
    const auto chance = [&] { return 2.0F * unit_interval(key = scramble(key + 0x9E3779B9U)) - 1.0F; };
    const Polygon whole{
        sheet.corner(), {sheet.right(), sheet.y}, {sheet.right(), sheet.bottom()}, {sheet.x, sheet.bottom()}};
    std::array<Vec2, wedges> sides{};
    for (int wedge = 0; wedge < wedges; ++wedge) {
        const float angle = 6.2832F * (static_cast<float>(wedge) + 0.4F * chance()) / wedges;
        sides.at(wedge) = {-std::sin(angle), std::cos(angle)};
    }
    std::vector<Polygon> waiting;
    waiting.reserve(wedges);
    for (int wedge = 0; wedge < wedges; ++wedge)
        waiting.push_back(
            clipped(clipped(whole, impact, sides.at(wedge)), impact, sides.at((wedge + 1) % wedges) * -1.0F));

    std::vector<Polygon> cells;
    while (!waiting.empty()) {
        const Polygon cell = std::move(waiting.back());
        waiting.pop_back();
        if (cell.size() < 3) continue;
        Vec2 middle;
        for (const Vec2 corner : cell) middle = middle + corner / static_cast<float>(cell.size());
        const float away = length(middle - impact) + 1e-9F;
        const Vec2 outward = (middle - impact) / away;
        const Vec2 round{-outward.y, outward.x};
        const auto extent_along = [&](Vec2 way) {
            const auto [least, most] = std::ranges::minmax(cell, {}, [&](Vec2 corner) { return dot(corner, way); });
            return dot(most - least, way);
        };
        // Shards are about twice as long toward the impact as they are wide.
        const float size = std::min(finest + growth * away, 6.5F * finest) * (1.0F + 0.45F * chance());
        const bool is_wide = 1.9F * extent_along(round) > extent_along(outward);
        const Vec2 way = is_wide ? round : outward;
        if (extent_along(way) < (is_wide ? 1.0F : 1.9F) * size) {
            cells.push_back(cell);
            continue;
        }
        const Vec2 normal = way + Vec2{-way.y, way.x} * ((is_wide ? 0.3F : 0.9F) * chance());
        const Vec2 through = middle + way * (0.12F * extent_along(way) * chance());
        const Polygon first = clipped(cell, through, normal);
        const Polygon second = clipped(cell, through, normal * -1.0F);
        if (first.size() < 3 || second.size() < 3) {
            cells.push_back(cell);
        } else {
            waiting.insert(waiting.end(), {first, second});
        }
    }
    return cells;
}

}  // namespace wm::shatter
