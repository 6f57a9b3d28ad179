// Takes a scene apart into one scene for each layer, and says which layers an event reaches.
#pragma once

#include "player/layer.hpp"

namespace wm {

// One layer as a scene of its own, which has no further layers and includes all that it inherits from the top level.
struct LayerScene {
    Scene scene;
    LayerRole role{};
    bool is_main = false;
};

// Returns the layers that show something, from the bottom up.
Result<std::vector<LayerScene>> split_into_layers(const Scene& scene);

// Returns the event that each layer receives, if any. Text and cues go to the main layer, a key or a parameter to every
// layer that has it, and LAYER.NAME to the named layer. A key or parameter that no layer has goes to the main layer,
// which then reports the mistake.
Result<std::vector<std::optional<InputEvent>>> share_out(const InputEvent& what,
                                                         std::span<const LayerScene* const> layers);

}  // namespace wm
