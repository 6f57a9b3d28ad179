// A scene that plays tick by tick as in a ScenePlayer, but with its state in view and its clock set at will.
#pragma once

#include "player/compositor.hpp"
#include "support/rig.hpp"

namespace wm {

class BarePlayer {
  public:
    // The scene's clock begins at `lead` ticks.
    BarePlayer(Scene scene, Services services, PlayerOptions options = {}, TickIndex lead = 0);

    Timeline* operator->() { return &timeline_; }
    Picture frame();
    // Of every field of the effect's state, and every reading.
    testing::AssertionResult is_finite();

  private:
    Scene scene_;
    PlayerOptions options_;
    Timeline timeline_;
    Compositor compositor_;
};

}  // namespace wm
