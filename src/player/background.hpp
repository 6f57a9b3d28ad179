// Fills the backdrop that lies behind every clip: the effect's own scenery, a colour or a picture.
#pragma once

#include "player/layer.hpp"

namespace wm {

class BackgroundPainter {
  public:
    explicit BackgroundPainter(const Layer& layer) : layer_(layer), scenery_(layer.info.create()) {}

    // Does nothing while the size and the layer's parameters stay the same.
    void paint(Frame& frame, Size size, CurveTime time);
    // The layer's parameters, of which only those in the scenery are animated.
    const CommonParams& params() const { return *scenery_; }

  private:
    const Layer& layer_;
    std::unique_ptr<Effect> scenery_;  // never stepped
    EffectSetup setup_;
    Layer::Version version_;
    std::optional<Ground> ground_;            // of the whole frame
    std::shared_ptr<const Picture> picture_;  // that the backdrop holds
};

}  // namespace wm
