// Draws one layer's clips, with all that is done to an effect's drawing before it reaches the frame.
#pragma once

#include "player/caption_painter.hpp"
#include "player/grid_painter.hpp"
#include "player/offscreens.hpp"
#include "player/timeline.hpp"
#include "player/transform.hpp"

namespace wm {

class LayerPainter {
  public:
    LayerPainter(const Timeline& timeline, Frame& frame, Offscreens& offscreens)
        : timeline_(timeline), layer_(*timeline.layer), frame_(frame), offscreens_(offscreens) {}

    // `is_topmost` matters in a terminal, which can print a glyph grid as characters only if no other layer covers it.
    void draw(float lag, bool is_topmost);
    // Maps a point of the frame back to the layer, by undoing the transform that was last drawn. Both points are in
    // fractions of the frame.
    Vec2 within_layer(Vec2 place) const;
    // Where an area of the layer's canvas last showed, in fractions of the frame.
    Rect in_frame(Rect area) const;

  private:
    // The clips of one title. Each method below adds one stage of finishing, and calls the next to draw its input.
    using Clips = std::span<Clip* const>;
    void draw_blended(Clips clips, const Canvas& canvas);
    void draw_placed(Clips clips, const Canvas& canvas);
    void draw_shadowed(Clips clips, const Canvas& canvas);
    void draw_on_panel(Clips clips, const Canvas& canvas);
    void draw_mixed(Clips clips, const Canvas& canvas);
    void draw_caption(Clips clips, const Canvas& canvas);
    void draw_with_bloom(Clip& clip);
    void draw_outlined(const Clip& clip, const Canvas& canvas);
    void draw_resolved(const Clip& clip, const Canvas& canvas);
    void draw_matter(const Clip& clip, const Canvas& canvas);

    const Timeline& timeline_;
    Layer& layer_;
    Frame& frame_;
    Offscreens& offscreens_;
    GridPainter glyphs_;
    CaptionPainter line_;
    Instant now_;
    bool prints_grid_ = false;
    std::vector<Clip*> showing_;
    Transform transform_;
};

}  // namespace wm
