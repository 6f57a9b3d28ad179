// What the player works out from a scene before it plays.
#pragma once

#include "player/layer.hpp"

namespace wm {

struct PreparedScene {
    std::unique_ptr<Layer> layer;
    Settings first;  // of time zero
};

// Finds every mistake in the scene, and settles what it leaves open: its pointer mode, and a loop's lap.
Result<PreparedScene> prepare_scene(Scene& scene, Services services, const PlayerOptions& options);

// Leaves autoplay alone with the settings of time zero.
void strip_for_poster(Scene& scene, PlayerOptions& options);

// In seconds of output.
double length_of(const Scene& scene, const PlayerOptions& options, Layer& layer);

// Whether something other than autoplay says when the scene ends.
bool is_timed(const Scene& scene, const PlayerOptions& options);

}  // namespace wm
