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

// It does not depend on the frame's size, so the simulation may read it.
struct BurnMap {
    Field cells;           // see letter_map in bonds.glsl
    float outside = 0.0F;  // a depth in them that lies clear of every letter
    float stroke = 0.0F;   // the usual width of one, in canvas units
};

// On the frame's pixels under the text. See Baked in letters.glsl.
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
