// Closes a loop. Effects forget nearly all of their past; what is left of it is blended away in their state, over the
// last ticks of each lap, toward the lap that led into time zero.
#pragma once

#include <vector>

#include "effects/effect.hpp"

namespace wm {

class Seam {
  public:
    // Call these after each tick: the first in the lap before time zero, and the second from then on. `left` is the
    // ticks that the lap still has to run.
    void keep(Effect& effect, TickIndex left, TickIndex lap);
    void blend(Effect& effect, TickIndex left);

    void clear() { kept_.clear(); }

  private:
    using Fields = std::vector<std::vector<float>>;

    std::vector<Fields> kept_;  // by the ticks that were left
    std::vector<float> values_;
};

}  // namespace wm
