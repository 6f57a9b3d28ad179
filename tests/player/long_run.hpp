// An effect that is left running, with a visitor who never settles.
#pragma once

#include "player/bare_player.hpp"

namespace wm {

inline constexpr TickIndex minute = 60 * 60;
inline constexpr TickIndex week = minute * 60 * 24 * 7;

// Means over a stretch of time, in levels of 255.
struct Liveliness {
    double light = 0.0;   // how far a frame is from black
    double motion = 0.0;  // from one tick's frame to the next
    double jerk = 0.0;    // how far that change differs from the one before, which shows a clock that stutters
};

// Each measure may differ by this share of the expected one.
testing::AssertionResult is_like(const Liveliness& expected, const Liveliness& found, double tolerance);

// The scene is cheap: 96 × 54 pixels, few particles or cells, and coarse grids. It has no grain, which
// would pass for motion.
class LongRun {
  public:
    // The effect's clock begins at `lead` ticks.
    LongRun(const EffectInfo& effect, TickIndex lead);

    // Draws three frames in a row every `between_looks` ticks.
    Liveliness play(TickIndex ticks, TickIndex between_looks);
    testing::AssertionResult is_finite() { return player_.is_finite(); }

  private:
    void visit(TickIndex tick);

    BarePlayer player_;
};

}  // namespace wm
