// Hides the seam of a loop. Effects forget nearly all of their past, so each lap ends in almost the same state. To
// remove the difference, the last ticks of each lap blend the effect's fields toward those of the lap before time zero.
#pragma once

#include "effects/toolkit/parts.hpp"

namespace wm {

class LoopBlend {
  public:
    // Call `keep` after each tick of the lap before time zero, and `blend` after each tick from then on. `left` is the
    // number of ticks that the lap still has to run.
    void keep(const PartOwner& effect, TickIndex left, TickIndex lap);
    void blend(const PartOwner& effect, TickIndex left);
    void clear() { kept_.clear(); }

  private:
    std::vector<std::vector<std::vector<float>>> kept_;  // the fields' values, indexed by `left` and then by part
    std::vector<float> values_;
};

}  // namespace wm
