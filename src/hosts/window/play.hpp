// Plays a scene in a window until it is closed.
#pragma once

#include <vector>

#include "hosts/live/play_files.hpp"

namespace wm {

Status play(LoadedScene loaded, const PlayJob& job, const Machine& machine);

// Round and round, in one window.
Status play_in_turn(std::vector<LoadedScene> scenes, const Machine& machine);

}  // namespace wm
