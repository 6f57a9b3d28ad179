// Saved states, so that seeking need not play from the start.
#pragma once

#include "player/clip.hpp"
#include "player/input_router.hpp"

namespace wm {

struct Checkpoint {
    TickIndex tick = 0;  // the next tick to run
    std::shared_ptr<const Settings> settings;
    RouterState router;
    std::vector<ClipState> clips{};
    std::size_t bytes = 0;
};

// Checkpoints are evenly spaced. When they outgrow their memory, every other one is dropped and the step doubles.
class Checkpoints {
  public:
    Checkpoints(std::size_t memory, TickIndex step) : memory_(memory), first_step_(step), step_(step) {}

    // Saves the state if one is due at this tick.
    void offer(TickIndex tick, const Layer& layer, const RouterState& router,
               std::span<const std::unique_ptr<Clip>> clips);
    // The last checkpoint at or before this tick, or null.
    const Checkpoint* before(TickIndex tick) const;
    void clear() { *this = Checkpoints(memory_, first_step_); }

  private:
    std::size_t memory_;
    std::size_t used_ = 0;
    TickIndex first_step_;
    TickIndex step_;
    std::vector<Checkpoint> saved_;  // in order of tick
};

}  // namespace wm
