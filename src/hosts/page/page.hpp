// A scene as one web page that needs no other file.
#pragma once

#include <string>

#include "hosts/common/loaded_scene.hpp"

namespace wm {

Status write_page(const LoadedScene& loaded, const std::string& output);

}  // namespace wm
