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
    explicit BackgroundPainter(const Layer& layer) : layer_(layer) {}

    // Does nothing while the size, the parameters and the frame of footage stay the same. `title` is the latest to
    // have begun, which may bring its own scenery.
    void paint(Frame& frame, Size size, CurveTime time, std::optional<int> title, FootageAt footage);
    // The parameters of the layer or of that title, of which only those in the scenery are animated.
    const CommonParams& params() const { return *scenery_; }

  private:
    void set_up();

    const Layer& layer_;
    std::unique_ptr<Effect> scenery_;  // an instance that only paints scenery, and is never stepped
    std::optional<int> title_;         // the title whose scenery shows, if it is not the layer's
    EffectSetup setup_;
    Layer::Version version_;
    std::optional<Ground> ground_;            // of the whole frame
    std::shared_ptr<const Picture> picture_;  // the picture that the backdrop now holds
    std::int64_t footage_frame_ = -1;
};

}  // namespace wm
