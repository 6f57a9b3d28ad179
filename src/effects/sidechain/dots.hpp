// A passage as grids of particles. They have no state, so their number can suit the size of the frame.
#pragma once

#include "effects/sidechain/params.hpp"
#include "effects/sidechain/rigging.hpp"

namespace wm::sidechain {

class Dots {
  public:
    // Does nothing if they are already there. `pixel` is in canvas units.
    void print(const Rigging& rigging, const Params& params, const Context& context, float pixel);

    Field homes;    // x and y in ems from the link; z and w in thicknesses
    Field natures;  // the link, the share of the cell that is ink, 1 for dust, and a random number
    int count = 0;
    float pitch = 0.0F;  // in canvas units

  private:
    struct Recipe {
        ShapePtr shape;
        float pitch = 0.0F;
        float disorder = 0.0F;
        float dust = 0.0F;

        bool operator==(const Recipe&) const = default;
    } printed_;
};

}  // namespace wm::sidechain
