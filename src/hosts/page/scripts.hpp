// The engine's code, as a one-file page or an OGraf graphic carries it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

// HTML's <script> elements for the core, these effects and the element itself.
Result<std::string> scripts_for(std::span<const std::string> effects);

// A JavaScript module with the core, these effects and the graphic's class. web/ograf/packed.d.ts describes `packed`.
Result<std::string> graphic_script(std::span<const std::string> effects, Value packed);

}  // namespace wm
