// Numbered PNGs, such as frames/%04d.png.
#pragma once

#include "hosts/export/sink.hpp"

namespace wm {

// Makes the folder if it is missing. No frame takes its name until all are published.
Result<std::unique_ptr<Sink>> open_sequence(const std::string& pattern, Quality quality);

}  // namespace wm
