// Numbered PNGs, such as frames/%04d.png.
#pragma once

#include "hosts/export/sink.hpp"

namespace wm {

// Whether the last part of the name has a %d or a %04d.
bool is_frame_pattern(const std::string& name);
Status check_frame_pattern(const std::string& pattern);
std::string frame_name(const std::string& pattern, std::int64_t number);

// Makes the folder if it is missing. No frame takes its name until all are published.
Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern, Quality quality);

}  // namespace wm
