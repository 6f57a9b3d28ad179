// Blends marks into one band of a layer.
#pragma once

#include <span>

#include "device/cpu/cells.hpp"
#include "device/cpu/marks.hpp"

namespace wm::cpu {

void splat(std::span<const Placed<DiscMark>> marks, const Pass& pass, const Band& band);
void splat(std::span<const Placed<StreakMark>> marks, const Pass& pass, const Band& band);
void splat(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const Band& band);

}  // namespace wm::cpu
