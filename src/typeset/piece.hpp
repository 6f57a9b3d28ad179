// What a platform measures of text, with each paragraph as one endless line. Lengths are ems, with y down from the
// baseline.
#pragma once

#include <string>

#include "core/colour.hpp"
#include "core/geometry.hpp"

namespace wm::text {

constexpr bool has_ink(Rect ink) { return ink.width > 0.0F && ink.height > 0.0F; }

constexpr Rect moved(Rect rect, Vec2 by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

// The bounding box of both rectangles. An empty one is ignored.
constexpr Rect united(Rect a, Rect b) {
    if (!has_ink(a) || !has_ink(b)) return has_ink(b) ? b : a;
    const float left = std::min(a.x, b.x);
    const float top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}

// A cluster that has been measured but not yet placed.
struct Piece {
    std::string text;
    Rect ink;
    float advance = 0.0F;
    int paragraph = 0;
    int rank = 0;  // its index in the paragraph's visual order, from the left
    bool right_to_left = false;
    bool in_right_to_left_paragraph = false;
    bool starts_word = false;  // a line may break before it

    // The members below come from the piece's span. `ink` and `advance` are already multiplied by `size`.
    std::size_t byte = 0;  // the offset at which it begins in the text
    std::size_t face = 0;
    std::size_t place_in_face = 0;  // its index among the pieces that were measured in that face
    float size = 1.0F;
    std::optional<Colour> colour{};
};

}  // namespace wm::text
