// What Dissolution works out once for a text, and keeps.
#pragma once

#include "effects/toolkit/cached.hpp"
#include "effects/toolkit/canvas.hpp"

namespace wm::dissolution {

// A stream for each use of random numbers. The class Particles uses stream 2.
enum Stream : std::uint8_t {
    traits_stream,
    cloud_stream,
    spark_stream = 3,
    depth_stream,
    patches_stream,
    texture_stream,
    wisp_stream,
    haze_stream,
    shimmer_stream,
};

// How long each part of the letters lasts when it burns. The map does not depend on the frame's size, so the simulation
// may read it.
struct BurnMap {
    Field cells;           // see letter_map in bonds.glsl
    float outside = 0.0F;  // a negative depth, in half strokes, that lies clear of every letter
    float stroke = 0.0F;   // the mean width of the letters' strokes, in canvas units
};

// The letters' baked textures, which cover the frame's pixels under the text. See Baked in letters.glsl.
struct Surface {
    CellRange pixels;
    Field face;
    Field bevel;
};

class Letters {
  public:
    const BurnMap& map(const Context& context, const Text& text) const;
    // `grain` is the size of a particle, in canvas units.
    const Surface& surface(const Canvas& c, const Text& text, float grain, float metal) const;

  private:
    Cached<BurnMap> map_;
    Cached<Surface> surface_;
};

}  // namespace wm::dissolution
