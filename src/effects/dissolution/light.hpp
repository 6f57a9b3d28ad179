// Draws the swarm, with its glow and the smoke that it leaves.
#pragma once

#include "effects/dissolution/swarm.hpp"
#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/overlay.hpp"

namespace wm::dissolution {

class Light {
  public:
    Light(Context& context, const Params& params) : context_(context), params_(params) {}

    void clear_air();
    // To a new canvas.
    void adapt();
    // One tick of the smoke. `spacing` is that of the homes.
    void step(const Swarm& swarm, const Air& air, float spacing);

    void paint_room(Field& backdrop);
    void draw(Frame& frame, const Swarm& swarm, const Air& air, float spacing);

    // The state, on a coarse grid over the canvas.
    Field smoke;
    Field presence;  // of cold and hot particles, 1 where they are as dense as in the word

  private:
    Size grid(int coarseness = 1) const;
    void light_air(const Air& air, const Fence& fence);

    Context& context_;
    const Params& params_;
    Field next_smoke_;
    Field wind_;
    Field near_glow_;
    Field far_glow_;
    Blur near_blur_;
    Blur far_blur_;
    Field air_light_;
    Field particle_light_;
};

}  // namespace wm::dissolution
