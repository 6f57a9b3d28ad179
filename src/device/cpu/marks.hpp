// Marks as a scatter kernel stores them, measured in the target's cells.
#pragma once

#include <algorithm>
#include <array>

#include "kernel/kernel.hpp"

namespace wm::cpu {

struct DiscMark {
    std::array<float, 4> colour;
    Vec2 centre;
    float radius;

    Vec2 low() const { return {centre.x - radius, centre.y - radius}; }
    Vec2 high() const { return {centre.x + radius, centre.y + radius}; }
};

struct StreakMark {
    std::array<float, 4> colour;
    Vec2 tail;
    Vec2 head;
    float radius;

    Vec2 low() const { return {std::min(tail.x, head.x) - radius, std::min(tail.y, head.y) - radius}; }
    Vec2 high() const { return {std::max(tail.x, head.x) + radius, std::max(tail.y, head.y) + radius}; }
};

struct SpriteMark {
    std::array<float, 4> colour;
    Vec2 corner;
    Vec2 size;
    Rect source;

    Vec2 low() const { return corner; }
    Vec2 high() const { return corner + size; }
};

// The first cell, from 0 to `count`, whose centre is at or past this edge.
inline int first_cell_from(float edge, int count) {
    const float within = std::min(std::max(edge - 0.5F, 0.0F), static_cast<float>(count));
    const int whole = static_cast<int>(within);
    return whole + (static_cast<float>(whole) < within ? 1 : 0);
}

// A finite mark, and the cells whose centres lie within its bounds.
template <typename Mark>
struct Placed {
    Mark mark;
    CellRange cells;
};

}  // namespace wm::cpu
