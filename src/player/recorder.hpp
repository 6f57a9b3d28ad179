// Keeps exactly what the ticks consumed.
#pragma once

#include <span>

#include "core/scene.hpp"
#include "player/layer.hpp"

namespace wm {

class Recorder {
  public:
    // `settings` and `pointer` are those of time zero.
    Recorder(Scene scene, const Settings& settings, std::optional<Vec2> pointer);

    // `pointer` is where the tick left it.
    void note(TickIndex tick, std::optional<Vec2> pointer, std::span<const InputEvent> inputs);
    Scene scene(double duration) const;

  private:
    Scene scene_;
};

// Gives a take the times that its titles had, and at least their `length`, so that its duration does not refit them.
void keep_title_times(Scene& take, std::span<const Title> titles, double length);

}  // namespace wm
