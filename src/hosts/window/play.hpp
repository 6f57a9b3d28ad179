// Plays a scene in a window until it is closed.
#pragma once

#include <string>
#include <vector>

#include "hosts/common/show.hpp"

namespace wm {

// File names, each empty for none.
struct PlayJob {
    std::string record;
    std::string readings;
};

Status play(Show show, const PlayJob& job, const Machine& machine);

// Round and round, in one window.
Status play_in_turn(std::vector<Show> shows, const Machine& machine);

}  // namespace wm
