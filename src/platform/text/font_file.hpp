// A font file, checked and unpacked.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "platform/owned.hpp"

namespace wm::text {

// Whether a font's name is a file's rather than a family's: it has a folder or a font's extension.
bool is_font_file(std::string_view name);

// A copy in memory, which fontconfig and Pango can open by name for as long as this lives.
struct FontFile {
    std::filesystem::path original;
    std::string copy;
    Owned<std::FILE, std::fclose> memory;
};

// Takes TTF, OTF, TTC and WOFF2.
Result<FontFile> read_font_file(const std::filesystem::path& path);

// FreeType and HarfBuzz both accept a font that was cut short, and then draw nothing for the glyphs that it lost.
bool has_whole_tables(std::string_view font);

Error damaged_font(const std::filesystem::path& path);

}  // namespace wm::text
