// The native typesetter: Pango, Cairo and fontconfig.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/shape.hpp"

namespace wm {

// A typesetter serves one thread at a time, and two share nothing. Its shapes may be drawn from any thread.
// The bundled fonts are looked for in fonts/ beside the program, and then in the build folder that it was made in.
std::unique_ptr<Typesetter> make_pango_typesetter();

// The same, looking for the bundled fonts in these folders.
std::unique_ptr<Typesetter> make_pango_typesetter(std::vector<std::filesystem::path> font_folders);

}  // namespace wm
