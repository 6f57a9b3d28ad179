#include "core/scene.hpp"

#include <algorithm>
#include <cmath>

namespace wm {

double FrameRate::time_of(std::int64_t frame) const {
    return static_cast<double>(frame) * static_cast<double>(seconds) / static_cast<double>(frames);
}

std::int64_t FrameRate::frames_in(double duration) const {
    const double count = duration * static_cast<double>(frames) / static_cast<double>(seconds);
    return std::max<std::int64_t>(1, std::llround(count));
}

}  // namespace wm
