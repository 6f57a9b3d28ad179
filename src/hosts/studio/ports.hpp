// The studio's port, where the user names none. It stays the same from run to run, so that an open tab carries on.
#pragma once

#include <vector>

namespace wm::studio {

// In the order to try: the one that was remembered last, a few that are always the same, and then any free one.
std::vector<int> usual_ports();

void remember_port(int port);

}  // namespace wm::studio
