// A scene as one web page that needs no other file.
#pragma once

#include <string>

#include "hosts/common/show.hpp"

namespace wm {

Status write_page(const Show& show, const std::string& output);

}  // namespace wm
