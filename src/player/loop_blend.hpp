// Closes a loop. Effects forget nearly all of their past; what is left of it is blended away in their fields, over the
// last ticks of each lap, toward the lap that led into time zero.
#pragma once

#include "effects/toolkit/parts.hpp"

namespace wm {

class LoopBlend {
  public:
    // Call these after each tick: the first in the lap before time zero, and the second from then on. `left` is the
    // ticks that the lap still has to run.
    void keep(const PartOwner& effect, TickIndex left, TickIndex lap);
    void blend(const PartOwner& effect, TickIndex left);
    void clear() { kept_.clear(); }

  private:
    std::vector<std::vector<std::vector<float>>> kept_;  // by the ticks that were left, and then by part
    std::vector<float> values_;
};

}  // namespace wm
