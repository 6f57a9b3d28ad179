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
    void upload_beads(const Beading& beading);
    void shape_cloud(const Frame& frame, const Layout& layout, const Field& letters);
    void upload_drips(const Frame& frame, const Layout& layout, const Drips& drips);
    const Field& weather_for(const Frame& frame, const Layout& layout, Glass& glass, Halo halo);
    void draw_water(const Frame& frame, const Field& weather, float stroke);

    Context& context_;
    const Params& params_;
    Pane pane_;

    LayoutPtr beaded_;
    bool clouded_overlay_ = false;
    Instances letter_beads_;
    Instances mist_beads_;
    Instances water_runs_;
    Instances trail_runs_;
    std::vector<Run> traced_water_;
    std::vector<Run> traced_trails_;

    Field cloud_;
    Field weather_;
    Mirror mirror_;
    Field trails_;
    Field water_;
};

}  // namespace wm::vapor
