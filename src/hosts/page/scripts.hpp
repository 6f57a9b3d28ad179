// The element's code, as a one-file page carries it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// HTML's <script> elements for the core, this one effect and the element itself.
Result<std::string> scripts_for(std::span<const std::string> effects);

}  // namespace wm
