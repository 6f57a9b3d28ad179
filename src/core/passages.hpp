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

// One string, or a list of strings and {"text": ...} objects, cleaned. With `times`, an object may have its own.
Result<std::vector<std::string>> read_passages(std::string_view where, const Value& value,
                                               std::vector<TitleTimes>* times = nullptr);

// Those of "at", "in", "hold" and "out" that the object has.
Result<TitleTimes> read_title_times(std::string_view where, const Value& object);

}  // namespace wm
