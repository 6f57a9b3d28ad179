// Draws the window and its water.
#pragma once

#include "effects/toolkit/layers.hpp"
#include "effects/vapor/drips.hpp"
#include "effects/vapor/glass.hpp"
#include "effects/vapor/instances.hpp"
#include "effects/vapor/pane.hpp"

namespace wm::vapor {

struct Halo {
    Vec2 at{};
    float strength = 0.0F;  // 0 to 1
};

class Camera {
  public:
    Camera(Context& context, const Params& params) : context_(context), params_(params), pane_(context, params) {}

    void draw(Frame& frame, const LayoutPtr& layout, const Beading& beading, Glass& glass, const Drips& drips,
              Halo halo);

  private:
    void shape_cloud(const Frame& frame, const Layout& layout, const Field& letters);
    void upload_drips(const Frame& frame, const Layout& layout, const Drips& drips);
    void gather_weather(const Frame& frame, const Layout& layout, Glass& glass, Halo halo);
    void draw_water(const Frame& frame, const Beading& beading, Size coarse_grid);

    Context& context_;
    const Params& params_;
    Pane pane_;

    LayoutPtr beaded_;
    bool clouded_overlay_ = false;
    Instances beads_;
    Instances runs_;
    std::vector<Run> traced_;

    Field cloud_;
    Mirror shown_cloud_;
    Mirror shown_wetness_;
    Field weather_;
    Field swept_;  // the trails again, small and whole, for the beads to look up
    Field trails_;
    Field water_;
};

}  // namespace wm::vapor
