// Reading a user's file whole.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"

namespace wm {

// Refuses more than limits::file_bytes, from a pipe or a device too. Every error is bad input and names the file.
Result<std::string> read_file(const std::filesystem::path& path);

}  // namespace wm
