// The families that come with the product, in the files that cmake/Fonts.cmake fetches.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "platform/text/font_name.hpp"

namespace wm::text {

inline constexpr std::array<std::string_view, 6> bundled_families{"Recursive", "Recursive Mono", "Manrope",
                                                                  "Anton",     "Cinzel",         "Dancing Script"};

struct BundledFace {
    // Paths within the folder of fonts. Each file has characters that the earlier ones lack.
    std::vector<std::filesystem::path> files;
    int weight = 0;
    std::string axes{};  // variable axes other than the weight, as Pango spells them
    bool slants_itself = false;
    std::string_view kin{};  // a generic family to try before the usual sans-serif fallbacks
};

// `name.family` must be one of bundled_families. Files that `text` cannot need are left out.
BundledFace bundled_face(const FontName& name, std::string_view text);

}  // namespace wm::text
