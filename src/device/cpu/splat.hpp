// Blends marks into one band of a layer.
#pragma once

#include <span>

#include "device/cpu/marks.hpp"
#include "device/cpu/row_ops.hpp"

namespace wm::cpu {

// Writes into the last four planes the range of cells whose centres lie within each mark's bounds. A bottom of zero
// means that the mark is not to be drawn.
void bound_marks(Rows planes, Product product, Size target);

void splat(std::span<const Placed<DiscMark>> marks, const Pass& pass, const Band& band);
void splat(std::span<const Placed<StreakMark>> marks, const Pass& pass, const Band& band);
void splat(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const Band& band);

}  // namespace wm::cpu
