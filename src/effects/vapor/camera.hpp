// Draws the window and its water.
#pragma once

#include "effects/toolkit/layers.hpp"
#include "effects/vapor/drips.hpp"
#include "effects/vapor/pane.hpp"

namespace wm::vapor {

struct Halo {
    Vec2 at{};
    float strength = 0.0F;  // 0 to 1
};

class Camera {
  public:
    Camera(Context& context, const Params& params) : context_(context), params_(params), pane_(context, params) {}

    // `wetness` is on the cpu device.
    void draw(Frame& frame, const LayoutPtr& layout, const Beading& beading, const Field& wetness, const Drips& drips,
              Halo halo);

  private:
    // Instances for a scatter, with their numbers shared between two fields.
    struct Instances {
        Field first;
        Field second;
        int count = 0;
    };

    void upload_beads(const std::vector<Bead>& beads);
    void upload_runs(Instances& target, const std::vector<Run>& runs);
    void upload_drips(const Drips& drips, double time);
    const Field& weather_for(const Frame& frame, const Layout& layout, const Field& wetness, Halo halo);
    void draw_water(const Frame& frame, const Field& weather);

    Context& context_;
    const Params& params_;
    Pane pane_;

    LayoutPtr beaded_;
    Instances beads_;
    Instances water_runs_;
    Instances trail_runs_;
    std::vector<Run> traced_water_;
    std::vector<Run> traced_trails_;
    std::array<std::vector<float>, 2> values_;

    Field weather_;
    Mirror mirror_;
    Field trails_;
    Field water_;
};

}  // namespace wm::vapor
