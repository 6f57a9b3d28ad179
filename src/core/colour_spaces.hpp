// The colour spaces of CSS Color 4.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/colour.hpp"

namespace wm {

// Converts a CSS colour function to an opaque colour, clipped to sRGB. `opening` is "lab(", "color(display-p3" or the
// like, and each component is a number with its unit, such as "20%" or "0.5turn".
std::optional<Colour> colour_in_space(std::string_view opening, std::span<const std::string_view, 3> components);

}  // namespace wm
