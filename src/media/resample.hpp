// Resamples coverage and pictures to another size.
#pragma once

#include "core/shape.hpp"

namespace wm {

// Stretches `area` of the source, in its pixels, over `size`. Source pixels outside `within` count as zero. Each pixel
// of the result is the mean of those under it when shrinking, and is interpolated when enlarging.
Coverage resample(const Coverage& source, CellRange within, Rect area, Size size);
Picture resample(const Picture& source, CellRange within, Rect area, Size size);

// The bounding box of the non-zero pixels in `within`. It is empty if there are none.
CellRange ink_bounds(const Coverage& coverage, CellRange within);

}  // namespace wm
