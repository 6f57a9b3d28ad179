// Numbered PNGs, such as frames/%04d.png.
#pragma once

#include "hosts/export/sink.hpp"

namespace wm {

// Makes the folder if it is missing. The frames are hidden drafts until all of them are published.
Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern, Quality quality);

// Refuses a pattern that names an input or another output, whichever of its frames are to be rendered.
Status check_sequence(const std::string& pattern);

// Removes the frames of an earlier sequence from number `end` on, which would play after the new ones.
Status remove_frames_past(const std::string& pattern, std::int64_t end);

}  // namespace wm
