// Gets a stage's picture into the caller's memory, in the caller's format.
#pragma once

#include <wordmatter/wordmatter.h>

#include "stage/stage.hpp"

namespace wm::api {

class Canvas {
  public:
    // Throws a Refusal before it writes anything.
    void draw(Stage& stage, Size size, const wordmatter_pixels& pixels);

  private:
    Picture picture_;  // for what the engine cannot draw straight into
};

}  // namespace wm::api
