// The native typesetter: Pango, Cairo and fontconfig.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/shape.hpp"

namespace wm {

// A typesetter serves one thread at a time, and two share nothing. Its shapes may be drawn from any thread.
// The bundled fonts are looked for in fonts/ of each of data_folders(), and then in the build folder that it was
// made in.
std::unique_ptr<Typesetter> make_pango_typesetter();

// The same, looking for the bundled fonts in these folders.
std::unique_ptr<Typesetter> make_pango_typesetter(std::vector<std::filesystem::path> font_folders);

// The folders in which make_pango_typesetter() looks by default.
std::vector<std::filesystem::path> usual_font_folders();

// What a browser needs to set text in the same font.
struct FontSource {
    std::vector<std::filesystem::path> files;
    int weight = 400;
    bool needs_slant = false;  // italic was asked for, and the files are upright
    std::string css_axes{};    // the axes other than the weight, as in CSS's font-variation-settings
    int face = 0;              // the font's index, if a file is a collection
};

Result<FontSource> find_font(const TextStyle& style, const std::string& text);

}  // namespace wm
