// Reading PNG and JPEG files.
#pragma once

#include <filesystem>

#include "core/error.hpp"
#include "core/picture.hpp"

namespace wm {

// Upright as its EXIF orientation asks. A side past limits::picture_side is refused before decoding.
Result<Picture> read_picture(const std::filesystem::path& path);

}  // namespace wm
