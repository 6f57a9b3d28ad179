// Coverage at another size.
#pragma once

#include "core/shape.hpp"

namespace wm {

// `area` of the source, in its pixels, stretched over `size`. Only the cells `within` count. Each pixel is the mean of
// what lies under it, or is interpolated where it is smaller than the source's.
Coverage resample(const Coverage& source, CellRange within, Rect area, Size size);

// The cells that hold ink, among these. Empty if none does.
CellRange ink_bounds(const Coverage& coverage, CellRange within);

constexpr CellRange all_of(Size size) { return {0, 0, size.width, size.height}; }

inline Rect rect_of(CellRange cells) {
    const Vec2 corner = Size{cells.left, cells.top}.extent();
    const Vec2 extent = cells.size().extent();
    return {corner.x, corner.y, extent.x, extent.y};
}

}  // namespace wm
