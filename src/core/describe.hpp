// The parameter table as data, for `describe --json` and whatever builds controls from it.
#pragma once

#include <span>

#include "core/params.hpp"
#include "core/value.hpp"

namespace wm {

// [{"name", "type", "default", "min", "max", "unit", "choices", "doc", "automatic", "label", "group", "change"}], with
// null where one does not apply. "automatic" is the word that leaves the value to the effect, and "change" is what a
// change needs: "redraw", "simulation" or "layout".
Value describe_params(std::span<const Param> table);

// The default as a scene file would spell it.
Value default_of(const Param& param);

}  // namespace wm
