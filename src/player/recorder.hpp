// Records the inputs of each tick, as a scene that replays them exactly.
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

// Writes the titles' times into a recording, and makes it at least `length` long, so that they are not refitted.
void keep_title_times(Scene& take, std::span<const Title> titles, double length);

}  // namespace wm
