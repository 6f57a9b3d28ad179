// Draws a text's glyphs as solid shapes that each move on their own, with motion blur.
#pragma once

#include <functional>

#include "effects/toolkit/cached.hpp"
#include "effects/toolkit/canvas.hpp"

namespace wm {

// A glyph is scaled about the pivot, turned about it, and then shifted. The default is where the typesetter put it.
struct Pose {
    Vec2 pivot{};
    Vec2 scale{1.0F, 1.0F};
    float angle = 0.0F;  // radians, clockwise
    Vec2 shift{};
    Colour colour{};
    float floor = 1e9F;  // nothing is drawn below this height
    // To the right of x = `split` the glyph has `right_colour`. The dividing line moves with the glyph.
    float split = 1e9F;
    Colour right_colour{};

    Vec2 move(Vec2 point) const;
};

class GlyphSprites {
  public:
    using Poser = std::function<Pose(std::size_t glyph, float seconds_ago)>;

    // `shutter` is the seconds over which motion is blurred. A glyph at rest has exactly the typesetter's edges. An
    // emoji or a logo in its own colours takes only the opacity of its pose's colour.
    void draw(const Canvas& canvas, float shutter, const Poser& pose_of) const;
    // These are the two halves of `draw`, for callers that draw something between them.
    void draw_outlines(const Canvas& canvas, float shutter, const Poser& pose_of) const;
    void draw_letters(const Canvas& canvas, float shutter, const Poser& pose_of) const;

  private:
    struct Piece {
        Rect area;    // on the canvas, in whole pixels
        Rect source;  // in the atlas
        bool is_picture = false;
    };
    struct Pieces {
        std::vector<Piece> of_glyphs;
        Field atlas;
    };

    // The sprites of one layer, which is either the letters or their outlines.
    struct Coat {
        Cached<Pieces> pieces;
        mutable Instances instances;
    };

    // Rasterises each glyph into an atlas, grown by `outline` canvas units.
    static Pieces cut(const Canvas& canvas, float outline);
    void draw_coat(const Coat& coat, const Canvas& canvas, float outline, float shutter, const Poser& pose_of) const;
    void add(const Piece& piece, const Pose& pose, float weight) const;

    Coat outlines_;
    Coat letters_;
    mutable std::vector<SpriteInstance> sprites_;
    mutable Rect bounds_;  // the bounding box of those sprites
};

}  // namespace wm
