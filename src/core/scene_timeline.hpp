// Reads the parts of a scene that happen in time. Each adds to scene.events, and leaves the sorting to its caller.
#pragma once

#include "core/scene.hpp"

namespace wm {

// A word, or a track with its clicks.
Status read_pointer(std::string_view where, const Value& value, SceneLayer& layer);

Status read_events(std::string_view where, const Value& value, SceneLayer& layer);

}  // namespace wm
