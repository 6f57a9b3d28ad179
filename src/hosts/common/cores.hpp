// How many threads to run.
#pragma once

#include <algorithm>
#include <thread>

namespace wm {

inline constexpr int most_threads = 256;

inline int cores_up_to(int most) { return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most); }

}  // namespace wm
