// Users' words, made safe to typeset and to print. clean_passages is declared with the scene.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/scene.hpp"
#include "core/value.hpp"

namespace wm {

// As one passage, except that blank text is no error and comes back empty.
Result<std::string> clean_text(std::string_view where, std::string_view text);

// One string, or a list of strings and {"text": ...} objects, cleaned. They have the limits of untimed text.
Result<std::vector<std::string>> read_passages(std::string_view where, const Value& value);

// The same for a scene's "text", where an object may have times of its own. Read the scene's `title` first: with any
// times at all, the limits are those of timed passages.
Status read_scene_text(const Value& value, Scene& scene);

// For a still, the passages become one, a line each. Timed passages can be too many for that, and then the first stays.
void merge_passages(Scene& scene);

// Those of "at", "in", "hold" and "out" that the object has.
Result<TitleTimes> read_title_times(std::string_view where, const Value& object);

}  // namespace wm
