// Fills the backdrop that lies behind every clip: the effect's own scenery, a colour, a picture or footage.
#pragma once

#include "player/layer.hpp"

namespace wm {

struct FootageAt {
    FootageSource* source = nullptr;  // if this is null, a video background is left transparent
    double seconds = 0.0;
};

class BackgroundPainter {
  public:
    explicit BackgroundPainter(const Layer& layer) : layer_(layer) {}

    // Paints the frame's backdrop, unless the size, the parameters and the frame of video are unchanged. `title` is the
    // latest title to have begun, which may bring its own scenery.
    void paint(Frame& frame, Size size, CurveTime time, std::optional<int> title, FootageAt footage);
    // The parameters of the layer, or of the title whose scenery shows. Only those that the scenery uses follow their
    // keyframes.
    const CommonParams& params() const { return *scenery_; }

  private:
    void set_up();

    const Layer& layer_;
    std::unique_ptr<Effect> scenery_;  // an instance that only paints scenery, and is never stepped
    std::optional<int> title_;         // the title whose scenery shows, if it is not the layer's
    EffectSetup setup_;
    Layer::Version version_;
    std::optional<Ground> ground_;            // what labels are seen against, over the whole frame
    std::shared_ptr<const Picture> picture_;  // the picture that the backdrop now holds
    std::int64_t footage_frame_ = -1;
};

}  // namespace wm
