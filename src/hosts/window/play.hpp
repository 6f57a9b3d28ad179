// Plays a scene in a window until it is closed.
#pragma once

#include <vector>

#include "hosts/live/play_files.hpp"

namespace wm {

Status play(Show show, const PlayJob& job, const Machine& machine);

// Round and round, in one window.
Status play_in_turn(std::vector<Show> shows, const Machine& machine);

}  // namespace wm
