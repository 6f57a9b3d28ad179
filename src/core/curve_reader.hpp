// Reads a layer's "animate".
#pragma once

#include "core/curve.hpp"
#include "core/fields.hpp"

namespace wm {

// The parameters' names and values are checked when a player opens.
Result<std::vector<Curve>> read_curves(std::string_view where, const Value& value, const Fields& fields);

}  // namespace wm
