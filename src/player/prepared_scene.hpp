// What the player works out from a scene before it plays.
#pragma once

#include "player/scene_layers.hpp"

namespace wm {

// A layer that is ready to play. Its pointer mode, the length of its loop and its duration among other layers have been
// decided.
struct PreparedLayer : LayerScene {
    PlayerOptions options{};  // with the beats counted from its own start
    std::unique_ptr<Layer> layer{};
    Settings first{};  // the settings at time zero
};

// Checks the whole scene, and returns its layers from the bottom up, or the first mistake.
Result<std::vector<PreparedLayer>> prepare_scene(const Scene& scene, Services services, const PlayerOptions& options);

// Removes all input from a scene, so that only autoplay and the settings of time zero remain.
void strip_for_poster(Scene& scene, PlayerOptions& options);

// In seconds of output, from the start of the scene to the end of this layer.
double length_of(const Scene& scene, const PlayerOptions& options, Layer& layer);

// Whether something other than autoplay says when the scene ends.
bool is_timed(const Scene& scene, const PlayerOptions& options);

}  // namespace wm
