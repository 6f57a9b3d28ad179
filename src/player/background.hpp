// Fills the backdrop that lies behind every clip: the effect's own scenery, a colour, a picture or footage.
#pragma once

#include "player/layer.hpp"

namespace wm {

struct FootageAt {
    FootageSource* source = nullptr;  // with none, a background of footage is left clear
    double seconds = 0.0;
};

class BackgroundPainter {
  public:
    explicit BackgroundPainter(const Layer& layer) : layer_(layer), scenery_(layer.info.create()) {}

    // Does nothing while the size, the layer's parameters and the frame of footage stay the same.
    void paint(Frame& frame, Size size, CurveTime time, FootageAt footage);
    // The layer's parameters, of which only those in the scenery are animated.
    const CommonParams& params() const { return *scenery_; }

  private:
    const Layer& layer_;
    std::unique_ptr<Effect> scenery_;  // never stepped
    EffectSetup setup_;
    Layer::Version version_;
    std::optional<Ground> ground_;            // of the whole frame
    std::shared_ptr<const Picture> picture_;  // that the backdrop holds
    std::int64_t footage_frame_ = -1;
};

}  // namespace wm
