// Gets a player's picture into the caller's memory, in the caller's format.
#pragma once

#include <wordmatter/wordmatter.h>

#include "player/scene_player.hpp"

namespace wm::api {

// Throws a Refusal unless the caller's pixels can hold a frame of that size.
Pixels checked_pixels(const wordmatter_pixels& pixels, Size size);

class FrameConverter {
  public:
    // `format` is a wordmatter_format.
    void draw(ScenePlayer& player, const Pixels& target, int format);

  private:
    Picture picture_;  // for formats that the engine cannot draw straight into
};

}  // namespace wm::api
