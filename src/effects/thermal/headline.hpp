// The passage that is printed on the plate, in the forms that the physics and the camera need.
#pragma once

#include "effects/thermal/plate.hpp"
#include "effects/toolkit/layers.hpp"

namespace wm::thermal {

// 1 for the headline that the default figures suit.
float scale_of(const Shape& shape);

class Headline {
  public:
    // Does nothing if it is already there.
    void print(const ShapePtr& shape, Plate& plate, Context& context);
    // At the output's size.
    const Field& sharp(Size size, Context& context);

    // On the plate's grid.
    Field letters;
    Field halo;     // slightly blurred
    Field blanket;  // 1 on and between the letters

  private:
    ShapePtr shape_;
    ShapePtr sharp_shape_;
    Field sharp_;
    Blur blur_;
};

}  // namespace wm::thermal
