// Reading PNG, JPEG and WebP files, and writing JPEG.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"
#include "core/picture.hpp"

namespace wm {

// Reads a picture as a browser shows it: upright, and in sRGB. A side past limits::picture_side is refused before
// decoding.
Result<Picture> read_picture(const std::filesystem::path& path);

// The same from memory. Errors are formatted to follow the file's name.
Result<Picture> decode_picture(std::string_view bytes);
// Whether the bytes begin with the signature of a PNG, a JPEG or a WebP.
bool is_bitmap(std::string_view bytes);

// Alpha is ignored. Chroma is not subsampled, since that would fray the edges of coloured letters.
std::string encode_jpeg(const Picture& picture, int quality_percent);

}  // namespace wm
