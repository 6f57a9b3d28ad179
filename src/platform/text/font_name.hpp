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

// The longest of `families` that the name starts with, ignoring case and spaces, if the rest is style words or a
// weight. Otherwise an error that names the nearest family.
Result<FontName> parse_font_name(std::string_view name, std::span<const std::string_view> families);

}  // namespace wm::text
