// The device that needs no GPU, and uses SIMD and threads. It gives the same bytes for any instruction set and any
// number of threads.
#pragma once

#include <memory>

#include "device/device.hpp"

namespace wm {

// If `threads` is 1, all work runs on the caller's thread.
std::unique_ptr<Device> make_cpu_device(int threads);

}  // namespace wm
