// Marks as a scatter kernel stores them, measured in the target's cells.
#pragma once

#include <array>
#include <cstdint>

#include "kernel/kernel.hpp"

namespace wm::cpu {

struct DiscMark {
    std::array<float, 4> colour;
    Vec2 centre;
    float radius;
};

struct StreakMark {
    std::array<float, 4> colour;
    Vec2 tail;
    Vec2 head;
    float radius;
};

struct SpriteMark {
    std::array<float, 4> colour;
    Vec2 corner;
    Vec2 across;
    Vec2 down;
    Rect source;
};

// Marks are stored with one plane of floats for each number. Four more planes follow those of the largest kind of mark,
// for the left, top, right and bottom of the cells that each mark covers.
inline constexpr int first_plane_of_cells = sizeof(SpriteMark) / sizeof(float);
inline constexpr int planes_of_marks = first_plane_of_cells + 4;

// A finite mark, and the cells whose centres lie within its bounds.
template <typename Mark>
struct Placed {
    Mark mark;
    std::uint16_t left, top, right, bottom;
};

}  // namespace wm::cpu
