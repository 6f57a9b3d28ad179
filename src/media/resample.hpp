// Coverage and pictures at another size.
#pragma once

#include "core/shape.hpp"

namespace wm {

// `area` of the source, in its pixels, stretched over `size`. Only the cells `within` count. Each pixel is the mean of
// what lies under it, or is interpolated where it is smaller than the source's.
Coverage resample(const Coverage& source, CellRange within, Rect area, Size size);
Picture resample(const Picture& source, CellRange within, Rect area, Size size);

// The cells that hold ink, among these. Empty if none does.
CellRange ink_bounds(const Coverage& coverage, CellRange within);

}  // namespace wm
