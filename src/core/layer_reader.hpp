// Reads the keys that the top level of a scene shares with its layers.
#pragma once

#include <array>

#include "core/fields.hpp"
#include "core/scene.hpp"

namespace wm {

inline constexpr std::array<std::string_view, 23> layer_keys{
    "effect",     "text",   "image",    "tagline", "captions", "keywords", "keyword_effect", "font",
    "preset",     "params", "portrait", "animate", "at",       "in",       "hold",           "out",
    "out_effect", "loop",   "seed",     "pointer", "events",   "name",     "blend"};

// `where` is the layer's path for errors, and is empty for the top level. `is_timed` says that the layer inherits times
// from the top level, so that the larger limits for timed text apply.
Status read_layer(std::string_view where, const Value& object, const Fields& fields, bool is_timed, SceneLayer& layer);

}  // namespace wm
