// The layers of the window that do not change from frame to frame.
#pragma once

#include <tuple>

#include "effects/toolkit/overlay.hpp"
#include "effects/vapor/beads.hpp"

namespace wm::vapor {

class Pane {
  public:
    Pane(Context& context, const Params& params) : context_(context), params_(params) {}

    // Does nothing while the frame's size, its backdrop, the layout and the colours stay the same.
    void bake(const Frame& frame, const LayoutPtr& layout, const Beading& beading);

    // The size of the frame; pane.glsl says what their fourth channels hold.
    Field dry;
    Field misted;
    Field clear;
    // What drops see. They read it all over, so it is small enough to stay in the cache.
    Field lens;
    // What letters lean toward: `ink` where they are tinted, and otherwise shade.
    float3 ink{};
    // 0 to 1: the strength of the sky in a drop, and how much its light is helped because it is small.
    float crescent = 0.0F;
    float sparkle = 0.0F;

  private:
    using Recipe = std::tuple<Size, std::uint64_t, LayoutPtr, std::array<Colour, 6>, float, float, std::optional<float>,
                              int, float, float>;

    Context& context_;
    const Params& params_;
    Recipe baked_;
};

}  // namespace wm::vapor
