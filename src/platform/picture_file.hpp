// Reading PNG and JPEG files.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"
#include "core/picture.hpp"

namespace wm {

// Upright as its EXIF orientation asks. A side past limits::picture_side is refused before decoding.
Result<Picture> read_picture(const std::filesystem::path& path);

// The same from memory. Errors are worded to follow the file's name.
Result<Picture> decode_picture(std::string_view bytes);
bool is_png_or_jpeg(std::string_view bytes);
// The loaders accept a file that was cut short, and leave the rest of the picture blank.
bool has_its_end(std::string_view bytes);

}  // namespace wm
