// Reading PNG, JPEG and WebP files, and writing JPEG.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"
#include "core/picture.hpp"

namespace wm {

// As a browser shows it: upright, and in sRGB. A side past limits::picture_side is refused before decoding.
Result<Picture> read_picture(const std::filesystem::path& path);

// The same from memory. Errors are formatted to follow the file's name.
Result<Picture> decode_picture(std::string_view bytes);
// Whether it begins as a PNG, a JPEG or a WebP does.
bool is_bitmap(std::string_view bytes);

// Alpha is ignored. Colour keeps its full resolution, since coloured letters would fray without it.
std::string encode_jpeg(const Picture& picture, int quality_percent);

}  // namespace wm
