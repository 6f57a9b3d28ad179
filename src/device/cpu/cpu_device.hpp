// The device that needs no GPU: SIMD and threads. It gives the same bytes whatever their number or kind.
#pragma once

#include <memory>

#include "device/device.hpp"

namespace wm {

// With one thread it starts none of its own.
std::unique_ptr<Device> make_cpu_device(int threads);

}  // namespace wm
