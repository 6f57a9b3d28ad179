// Rewrites an SVG as design tools save it into one that librsvg draws as a browser would.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wm::svg {

struct Rewritten {
    std::string text;                  // it declares no entities, so it is safe to parse with no limits
    std::vector<std::string> lacking;  // the parts that cannot be drawn, worded to follow the file's name
};

// It loads nothing from other files or the network. Errors are worded to follow the file's name.
Result<Rewritten> rewrite(std::string_view bytes);

}  // namespace wm::svg
