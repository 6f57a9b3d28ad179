// A font cut down by HarfBuzz to the glyphs that some text needs.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"

namespace wm {

// Gives a TTF or OTF that shapes `text` as the whole font does, with its ligatures, kerning and variable axes.
// `face` counts the fonts in a collection.
Result<std::string> font_subset(const std::filesystem::path& file, int face, const std::string& text);

}  // namespace wm
