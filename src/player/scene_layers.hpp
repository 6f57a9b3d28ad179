// Takes a scene apart into one scene for each layer, and says which layers an event reaches.
#pragma once

#include "player/layer.hpp"

namespace wm {

// The scene has no further layers, and holds all that it takes from the top level.
struct LayerScene {
    Scene scene;
    LayerRole role{};
    bool is_main = false;
};

// Returns the layers that show something, from the bottom up.
Result<std::vector<LayerScene>> split_into_layers(const Scene& scene);

// For each layer, the event as it takes it, or none. Text and cues go to the main layer, a key or a parameter to all
// that have it, and LAYER.NAME to one. What no layer knows goes to the main one, which then names the mistake.
Result<std::vector<std::optional<InputEvent>>> share_out(const InputEvent& what,
                                                         std::span<const LayerScene* const> layers);

}  // namespace wm
