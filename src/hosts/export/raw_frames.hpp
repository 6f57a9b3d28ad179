// Straight RGBA, one frame after another.
#pragma once

#include "hosts/export/sink.hpp"

namespace wm {

std::unique_ptr<Sink> open_raw_frames(OutputFile file);

}  // namespace wm
