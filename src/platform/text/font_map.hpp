// The system's fonts and a few files of our own, as Pango sees them.
#pragma once

#include <pango/pango.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "platform/owned.hpp"
#include "platform/text/font_file.hpp"

namespace wm::text {

// Text is shaped at this one size, in Pango's units, and scaled afterwards.
inline constexpr int units_per_em = 1024 * PANGO_SCALE;

void release_with_configuration(PangoContext* context);

// Each map has its own fontconfig configuration, so that a file loaded for one text never changes another.
struct FontMap {
    std::vector<FontFile> files;
    std::string file_families;  // the made-up families of `files`, each followed by a comma
    int file_weight = PANGO_WEIGHT_NORMAL;
    std::vector<std::string> system_families;
    Owned<PangoContext, release_with_configuration> context;
};

Result<FontMap> load_font_map(std::span<const std::filesystem::path> files);

}  // namespace wm::text
