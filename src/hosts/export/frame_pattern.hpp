// The names of numbered frames, such as frames/%04d.png.
#pragma once

#include <cstdint>
#include <string>

#include "core/error.hpp"

namespace wm {

// Whether the last part of the name has a %d or a %04d.
bool is_frame_pattern(const std::string& name);
Status check_frame_pattern(const std::string& pattern);
std::string frame_name(const std::string& pattern, std::int64_t number);

}  // namespace wm
