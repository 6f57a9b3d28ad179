#include "core/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wm {

double FrameRate::time_of(std::int64_t frame) const {
    return static_cast<double>(frame) * static_cast<double>(seconds) / static_cast<double>(frames);
}

std::int64_t FrameRate::frames_in(double duration) const {
    const double count = duration * static_cast<double>(frames) / static_cast<double>(seconds);
    return std::max<std::int64_t>(1, std::llround(count));
}

Scene at_unit_speed(Scene scene) {
    const double speed = std::exchange(scene.speed, 1.0);
    const auto scale = [speed](TitleTimes& times) {
        for (std::optional<double>* seconds : {&times.at, &times.in, &times.hold, &times.out}) {
            if (*seconds) **seconds *= speed;
        }
    };
    scale(scene.title);
    for (TitleTimes& times : scene.passage_times) scale(times);
    if (scene.duration) *scene.duration *= speed;
    for (Curve& curve : scene.curves) {
        for (Keyframe& key : curve.keys) key.time *= speed;
    }
    return scene;
}

}  // namespace wm
