// Files that a server keeps from one run to the next.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// wordmatter/ under XDG_STATE_HOME, which is usually ~/.local/state. It may not exist yet.
std::filesystem::path state_folder();

// Replaces the file atomically, and makes its folders. Only this user can read them.
Status write_private_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace wm
