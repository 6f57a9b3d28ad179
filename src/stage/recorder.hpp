// Keeps exactly what the ticks consumed.
#pragma once

#include <span>

#include "core/scene.hpp"
#include "stage/cast.hpp"

namespace wm {

class Recorder {
  public:
    // `settings` and `pointer` are those of time zero.
    Recorder(Scene scene, const Settings& settings, std::optional<Vec2> pointer);

    // `pointer` is where the tick left it.
    void note(TickIndex tick, std::optional<Vec2> pointer, std::span<const Happening> happenings);
    Scene scene(double duration) const;

  private:
    Scene scene_;
};

}  // namespace wm
