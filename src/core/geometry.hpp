// Points and rectangles. The canvas is one unit high and `aspect` units wide, with y pointing down.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace wm {

struct Vec2 {
    float x = 0.0F;
    float y = 0.0F;

    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
constexpr Vec2 operator/(Vec2 a, float divisor) { return {a.x / divisor, a.y / divisor}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

constexpr float mix(float a, float b, float amount) { return a + (b - a) * amount; }
constexpr Vec2 mix(Vec2 a, Vec2 b, float amount) { return a + (b - a) * amount; }

constexpr float smoothstep(float low, float high, float x) {
    const float t = std::clamp((x - low) / (high - low), 0.0F, 1.0F);
    return t * t * (3.0F - 2.0F * t);
}

struct Rect {
    float x = 0.0F;
    float y = 0.0F;
    float width = 0.0F;
    float height = 0.0F;

    constexpr float right() const { return x + width; }
    constexpr float bottom() const { return y + height; }
    constexpr Vec2 corner() const { return {x, y}; }
    constexpr Vec2 extent() const { return {width, height}; }
    constexpr Vec2 centre() const { return {x + width / 2.0F, y + height / 2.0F}; }
    constexpr Rect grown(float by) const { return {x - by, y - by, width + 2.0F * by, height + 2.0F * by}; }
    constexpr Rect grown(Vec2 by) const { return {x - by.x, y - by.y, width + 2.0F * by.x, height + 2.0F * by.y}; }
    constexpr Rect scaled(Vec2 by) const { return {x * by.x, y * by.y, width * by.x, height * by.y}; }

    bool operator==(const Rect&) const = default;
};

constexpr Rect mix(Rect a, Rect b, float amount) {
    return {mix(a.x, b.x, amount), mix(a.y, b.y, amount), mix(a.width, b.width, amount),
            mix(a.height, b.height, amount)};
}

// In pixels or cells.
struct Size {
    int width = 0;
    int height = 0;

    constexpr std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    constexpr Vec2 extent() const { return {static_cast<float>(width), static_cast<float>(height)}; }
    constexpr float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }

    bool operator==(const Size&) const = default;
};

// Cells from (left, top) up to but not including (right, bottom).
struct CellRange {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    constexpr Size size() const { return {right - left, bottom - top}; }
    constexpr bool empty() const { return right <= left || bottom <= top; }

    bool operator==(const CellRange&) const = default;
};

// The bounding box of both ranges. An empty one is ignored.
constexpr CellRange united(CellRange a, CellRange b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

constexpr CellRange all_of(Size size) { return {0, 0, size.width, size.height}; }

constexpr Rect rect_of(CellRange cells) {
    const Vec2 corner = Size{cells.left, cells.top}.extent();
    return {corner.x, corner.y, cells.size().extent().x, cells.size().extent().y};
}

// The cells that `area` touches, on a grid that covers a canvas of this extent.
inline CellRange cells_under(Rect area, Vec2 canvas, Size grid) {
    const Rect cells = area.scaled(grid.extent() / canvas);
    const auto within = [](float at, int limit) {
        return static_cast<int>(std::clamp(at, 0.0F, static_cast<float>(limit)));
    };
    return {within(std::floor(cells.x), grid.width), within(std::floor(cells.y), grid.height),
            within(std::ceil(cells.right()), grid.width), within(std::ceil(cells.bottom()), grid.height)};
}

// A grid of cells, and the part of the canvas that it covers.
struct Placement {
    Size size;
    Rect area;

    constexpr Vec2 cells_per_unit() const { return size.extent() / area.extent(); }
    // The same area, in cells that are this many times as large each way.
    constexpr Placement coarser(int factor) const {
        return {{(size.width + factor - 1) / factor, (size.height + factor - 1) / factor}, area};
    }
    // The placement of a range of these cells.
    constexpr Placement part(CellRange cells) const {
        const Vec2 corner = Size{cells.left, cells.top}.extent() / size.extent() * area.extent();
        const Vec2 extent = cells.size().extent() / size.extent() * area.extent();
        return {cells.size(), {area.x + corner.x, area.y + corner.y, extent.x, extent.y}};
    }
    // The cells that a rectangle of the canvas touches.
    CellRange cells_under(Rect rect) const {
        return wm::cells_under({rect.x - area.x, rect.y - area.y, rect.width, rect.height}, area.extent(), size);
    }

    bool operator==(const Placement&) const = default;
};

// The size of a grid that covers this extent with about `cells` square cells.
inline Size grid_of(float cells, Vec2 extent) {
    const float per_unit = std::sqrt(cells / (extent.x * extent.y));
    return {std::max(2, static_cast<int>(std::lround(extent.x * per_unit))),
            std::max(2, static_cast<int>(std::lround(extent.y * per_unit)))};
}

}  // namespace wm
