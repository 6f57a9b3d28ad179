// A passage as grids of particles. They have no state, so their number can suit the size of the frame.
#pragma once

#include "effects/sidechain/params.hpp"
#include "effects/sidechain/rigging.hpp"

namespace wm::sidechain {

class Dots {
  public:
    // Does nothing if they are already there. `pixel` is in canvas units. `smooth` ones, for titles, are finer and
    // follow the outline.
    void print(const Rigging& rigging, const Params& params, Device& device, float pixel, bool smooth);

    Field homes;   // x and y in ems from the link; z and w in thicknesses
    Field owners;  // the number of the link
    // For each link, the particles on its left and right edges to which springs are tied.
    std::array<std::array<Vec2, 2>, most_links> ties{};
    int count = 0;       // as many again follow them, as echoes, whose links are numbered on from the last
    float pitch = 0.0F;  // in canvas units

  private:
    struct Recipe {
        ShapePtr shape;
        float pitch = 0.0F;
        float curl = 0.0F;
        bool smooth = false;

        bool operator==(const Recipe&) const = default;
    } printed_;
};

}  // namespace wm::sidechain
