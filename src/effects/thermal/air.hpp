// The air in front of the plate. Hot metal warms it, and it rises in plumes that carry sparks. It takes no heat from
// the plate, so the readings do not depend on it.
#pragma once

#include "effects/thermal/params.hpp"
#include "effects/toolkit/fluid/fluid.hpp"

namespace wm::thermal {

class Air {
  public:
    explicit Air(PartOwner* owner) : warmth(owner), fluid_(owner), sparks_(owner), lives_(owner), recent_(owner) {}

    // Advances the air by one tick. `letters` is the text's coverage on the cells of `heat`.
    void step(const Step& s, const Params& params, const Field& heat, const Field& letters);
    // How much the warm air adds to each cell's position on the colour ramp.
    const Field& seen(const Canvas& c, const Params& params) const;
    // The light of the sparks, as a layer.
    const Field& spark_layer(const Canvas& c) const;

    Buffer warmth;  // of each of the fluid's slices

  private:
    void advance(const Step& s, float seconds, const Params& params, const Field& heat, const Field& letters);

    Surveyor surveyor_{{.side = 1.8F,
                        .above = 3.5F,
                        .below = 1.0F,
                        .cells_to_height = 30.0F,
                        .most_cells = 17'000.0F,
                        .map_fineness = 4.0F}};
    Fluid fluid_;
    Buffer sparks_;
    Buffer lives_;
    State<RecentInput> recent_;
};

}  // namespace wm::thermal
