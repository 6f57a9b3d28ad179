// Reading a logo.
#pragma once

#include <filesystem>

#include "media/artwork.hpp"

namespace wm {

// A bitmap or an SVG. An SVG loads nothing from other files or the network.
Result<Artwork> read_logo(const std::filesystem::path& path);

}  // namespace wm
