// Sums, maxima and probes.
#pragma once

#include "device/pass.hpp"

namespace wm::cpu {

void reduce(const Pass& pass);

}  // namespace wm::cpu
