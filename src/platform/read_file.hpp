// Reading a file whole.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"

namespace wm {

// Refuses more than limits::file_bytes, from a pipe or a device too. Every error is bad input and names the file.
Result<std::string> read_file(const std::filesystem::path& path);

// Where the running program is, and so the files that come with it.
std::filesystem::path program_folder();

}  // namespace wm
