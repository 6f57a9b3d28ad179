// Merges parameters that come from several places, so that the last value given wins.
#pragma once

#include <string_view>

#include "effects/registry.hpp"

namespace wm {

// Checks the value, and puts it in the object under the table's own spelling, so that half_life replaces half-life.
Status set_param(const EffectInfo& effect, std::string_view name, const Value& value, Value& params);

}  // namespace wm
