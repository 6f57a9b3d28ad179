// The names of numbered frames, such as frames/%04d.png.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace wm {

// Whether the last part of the name has a %d or a %04d. A per cent sign in words, as in 50%discount.png or
// my%20dog.png, is not one.
bool is_frame_pattern(const std::string& name);
Status check_frame_pattern(const std::string& pattern);
std::string frame_name(const std::string& pattern, std::int64_t number);

// The numbers of the files that exist under the pattern's names, in order.
std::vector<std::int64_t> existing_frames(const std::string& pattern);

// The existing frames from number `end` on that were left by an earlier, longer sequence. Such frames follow without a
// gap, or have exactly as many digits as the pattern asks for. So 20240101.png is not a frame of %04d.png, and
// a10000.png is not one of a%04d.png.
std::vector<std::int64_t> frames_past(const std::string& pattern, std::int64_t end);

}  // namespace wm
