// What the player works out from a scene before it plays.
#pragma once

#include "player/scene_layers.hpp"

namespace wm {

// Its scene has what was left open settled: the pointer mode, a loop's lap, and among other layers their length.
struct PreparedLayer : LayerScene {
    PlayerOptions options{};  // with the beats counted from its own start
    std::unique_ptr<Layer> layer{};
    Settings first{};  // of its time zero
};

// Finds every mistake in the scene. The layers run from the bottom up.
Result<std::vector<PreparedLayer>> prepare_scene(const Scene& scene, Services services, const PlayerOptions& options);

// Leaves autoplay alone with the settings of time zero.
void strip_for_poster(Scene& scene, PlayerOptions& options);

// In seconds of output, from the start of the scene to the end of this layer.
double length_of(const Scene& scene, const PlayerOptions& options, Layer& layer);

// Whether something other than autoplay says when the scene ends.
bool is_timed(const Scene& scene, const PlayerOptions& options);

}  // namespace wm
