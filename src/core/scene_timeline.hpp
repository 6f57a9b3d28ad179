// Reads the parts of a scene that happen in time. Each function adds to layer.events, which the caller must then sort.
#pragma once

#include "core/scene.hpp"

namespace wm {

// Reads the name of a pointer mode, or a track with its clicks.
Status read_pointer(std::string_view where, const Value& value, SceneLayer& layer);

Status read_events(std::string_view where, const Value& value, SceneLayer& layer);

}  // namespace wm
