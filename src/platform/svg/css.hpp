// The parts of CSS that design tools write into an SVG, and librsvg does not know.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/picture.hpp"

namespace wm::svg {

using Variables = std::map<std::string, std::string, std::less<>>;

// Adds the custom properties that some declarations or a style sheet give, whatever their selectors.
void add_variables(std::string_view css, Variables& variables);

// Returns the CSS with each var() replaced by its value, and each colour function rewritten as rgba().
std::string plain_css(std::string_view css, const Variables& variables);

// The conic gradient in a style's background, as it fills a box of this shape. None where there is no such gradient, or
// it has a form that is not understood.
std::optional<Picture> conic_background(std::string_view style, Vec2 box);

}  // namespace wm::svg
