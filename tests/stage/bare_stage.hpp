// A scene that plays tick by tick as on a stage, but with its state in view and its clock set at will.
#pragma once

#include "stage/painter.hpp"
#include "stage/runner.hpp"
#include "support/rig.hpp"

namespace wm {

class BareStage {
  public:
    // The effect's clock begins at `lead` ticks.
    BareStage(Scene scene, Services services, StageOptions options = {}, TickIndex lead = 0);

    Runner* operator->() { return &runner_; }
    Picture frame();
    // Of every field of the effect's state, and every reading.
    testing::AssertionResult is_finite();

  private:
    Scene scene_;
    StageOptions options_;
    Runner runner_;
    Painter painter_;
};

}  // namespace wm
