// Plays a scene in a window until it is closed.
#pragma once

#include "hosts/live/play_files.hpp"

namespace wm {

Status play(LoadedScene loaded, const PlayJob& job, const Machine& machine);

// Plays a showreel in a loop. Each passage of the scene names its own effect.
Status play_showreel(LoadedScene loaded, const Machine& machine);

}  // namespace wm
