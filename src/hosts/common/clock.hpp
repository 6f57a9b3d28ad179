// Real time, which no frame of a render may depend on.
#pragma once

#include <chrono>

namespace wm {

// Seconds since an arbitrary moment, on a clock that only goes forward.
inline double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace wm
