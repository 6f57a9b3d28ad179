// Reading a name such as "Manrope Semi Bold Italic".
#pragma once

#include <pango/pango.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm::text {

struct FontName {
    std::string family;
    std::optional<int> weight{};
    PangoStyle slant = PANGO_STYLE_NORMAL;
    PangoStretch stretch = PANGO_STRETCH_NORMAL;
};

// Finds the longest of `families` that the name starts with, ignoring case and spaces. The rest of the name must be
// style words or a weight. If no family matches, the error suggests the nearest.
Result<FontName> parse_font_name(std::string_view name, std::span<const std::string_view> families);

}  // namespace wm::text
