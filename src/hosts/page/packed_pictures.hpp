// A scene's pictures as data URLs. They are written anew from their pixels, so nothing else in the user's files is
// kept.
#pragma once

#include <filesystem>
#include <string>

#include "core/picture.hpp"
#include "media/artwork.hpp"

namespace wm {

// The result is a JPEG if the picture is opaque and `source`, the file that it was read from, is lossy too. Otherwise
// it is a PNG.
Result<std::string> packed_background(Picture picture, const std::filesystem::path& source);

// A PNG, cropped to the ink.
Result<std::string> packed_logo(const Artwork& logo);

}  // namespace wm
