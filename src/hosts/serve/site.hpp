// What the web build makes, read into memory.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "hosts/serve/server.hpp"

namespace wm {

// Every file of a built site, such as "gallery".
Result<Site> read_site(std::string_view name);

// The Content-Type for a file of this name.
std::string media_type(const std::filesystem::path& name);

}  // namespace wm
