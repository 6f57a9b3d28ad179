// A scene that plays tick by tick as in a ScenePlayer, but with its state in view and its clock set at will.
#pragma once

#include "player/compositor.hpp"
#include "support/rig.hpp"

namespace wm {

class BarePlayer {
  public:
    // Of the scene's lowest layer, whose clock begins at `lead` ticks.
    BarePlayer(const Scene& scene, Services services, const PlayerOptions& options = {}, TickIndex lead = 0);

    Timeline* operator->() { return &timeline_; }
    Picture frame();
    // Of every field of the effect's state, and every reading.
    testing::AssertionResult is_finite();

  private:
    Timeline timeline_;
    std::array<const Timeline*, 1> layers_{&timeline_};
    Compositor compositor_;
};

}  // namespace wm
