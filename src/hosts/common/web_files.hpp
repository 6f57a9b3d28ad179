// Where the web build has left its files.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// A file or folder of web/dist, which is looked for beside the program, in its installation and then in its checkout.
Result<std::filesystem::path> find_built(std::string_view name);

}  // namespace wm
