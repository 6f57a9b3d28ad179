// The glow round bright things: a tight halo and a wide one, each blurred on a grid no finer than it needs.
#pragma once

#include "effects/toolkit/layers.hpp"

namespace wm {

class Bloom {
  public:
    // Clears the layer that takes the light, for a scatter or a shade. It covers the canvas at half the frame's size,
    // or less where the halo is wide enough to hide that. `sigma` is the tight halo's, in canvas units.
    Field& open(Device& device, Size frame, int channels, float sigma);

    // The light, blurred by `sigma` and by eight times that, in these shares. Faint light is dropped, so read it as
    // SPARSE CUBIC and empty parts of the frame cost nothing.
    const Field& spread(float tight, float wide);

  private:
    float sigma_ = 0.0F;  // cells
    Field light_;
    Field halved_;
    Field wide_;
    Field glow_;
    Blur tight_blur_;
    Blur wide_blur_;
};

}  // namespace wm
