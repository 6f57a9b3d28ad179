// A scene's pictures as data URLs. They are written anew from their pixels, so nothing else in the user's files is
// kept.
#pragma once

#include <filesystem>
#include <string>

#include "core/picture.hpp"
#include "media/artwork.hpp"

namespace wm {

// A JPEG where `source`, the file that it was read from, is lossy too. Any other picture stays exact, as a PNG.
Result<std::string> packed_background(Picture picture, const std::filesystem::path& source);

// A PNG, cropped to the ink.
Result<std::string> packed_logo(const Artwork& logo);

}  // namespace wm
