// The glyph set and the palette, and the grid that the frame is given.
#pragma once

#include "effects/vortex/grid.hpp"

namespace wm::vortex {

// The `glyphs` parameter's clusters, each once, from the faintest to the densest.
Result<GlyphSet> choose_glyphs(Context& context, const Params& params);

// `drift` is in degrees of hue.
Colour drifted(Colour colour, float drift);

// All that the look depends on but the cells and the parameters.
struct Mood {
    bool kaleidoscope = false;
    float drift = 0.0F;
    float breath = 0.0F;      // its phase
    float coarseness = 0.0F;  // of the large letters, if there are any
    bool on_own_backdrop = true;
    bool is_overlay = false;  // whatever is behind the frame shows through
    bool is_branded = false;
    Rect home;
    float thinning = 0.0F;  // one over the distance from there at which the field ends
    float4 sweep;
    std::span<const Label> labels;  // the HUD and the hint
};

class Look {
  public:
    Look(Context& context, const Params& params) : context_(context), params_(params) {}

    // Without inscriptions.
    GlyphGrid dress(Grid& grid, const Mood& mood);

    // The field's colour at a place on the canvas, as of the last dressing.
    Colour tint_at(Vec2 place) const;

    GlyphSet set;

  private:
    static constexpr std::size_t tint_count = 24;

    void mix_tints(float drift);

    Context& context_;
    const Params& params_;
    std::array<Colour, tint_count> palette_{};  // from the centre to the rim
    Field tints_;
    Field glyphs_;
    Field colours_;
    Field shine_;
    Field quiet_;
    Field haze_;
    Field ground_;
    Blur blur_;
};

}  // namespace wm::vortex
