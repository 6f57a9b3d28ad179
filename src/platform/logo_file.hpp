// Reading a logo.
#pragma once

#include <filesystem>

#include "core/error.hpp"
#include "core/shape.hpp"

namespace wm {

// The shape of a bitmap or an SVG, cropped to its ink. An SVG loads nothing from other files or the network.
Result<Coverage> read_logo(const std::filesystem::path& path);

}  // namespace wm
