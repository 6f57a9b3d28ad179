// The glyph set and the palette, and the grid that the frame is given.
#pragma once

#include "effects/vortex/grid.hpp"

namespace wm::vortex {

// The `glyphs` parameter's clusters, each once, from the faintest to the densest.
Result<GlyphSet> choose_glyphs(Context& context, const Params& params);

// `drift` is in degrees of hue.
Colour drifted(Colour colour, float drift);

class Look {
  public:
    Look(Context& context, const Params& params) : context_(context), params_(params) {}

    // Without inscriptions. `breath` is its phase.
    GlyphGrid dress(Grid& grid, bool kaleidoscope, float drift, float breath, bool on_own_backdrop);

    GlyphSet set;

  private:
    void mix_tints(float drift);

    Context& context_;
    const Params& params_;
    Field tints_;
    Field glyphs_;
    Field colours_;
    Field shine_;
    Field haze_;
    Field ground_;
    Blur blur_;
};

}  // namespace wm::vortex
