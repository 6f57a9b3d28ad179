// Puts a frame together: the background, each clip with its bloom, and the hint and other labels.
#pragma once

#include "player/background.hpp"
#include "player/grid_painter.hpp"
#include "player/label_painter.hpp"
#include "player/timeline.hpp"

namespace wm {

class Compositor {
  public:
    explicit Compositor(const Timeline& timeline)
        : timeline_(timeline), layer_(*timeline.layer), background_(*timeline.layer) {}

    // The moment `lag` ticks before the end of the timeline's last tick.
    void draw(Field& target, float lag);
    void forget_labels() { labels_ = {}; }

    bool is_touched = false;  // hints speak of a finger

  private:
    void draw_canvas(Field& target, const Instant& now);
    void draw_clip(const Effect& effect, const Canvas& canvas);
    void draw_with_bloom(const Effect& effect, const Canvas& canvas);
    void show_hint(const Instant& now);

    const Timeline& timeline_;
    Layer& layer_;
    Frame frame_;
    BackgroundPainter background_;
    GridPainter glyphs_;
    LabelPainter labels_;
};

}  // namespace wm
