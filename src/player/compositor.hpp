// Puts a frame together: the background, each layer, and the hint and other labels.
#pragma once

#include "player/background.hpp"
#include "player/label_painter.hpp"
#include "player/layer_painter.hpp"

namespace wm {

class Compositor {
  public:
    // The layers run from the bottom up, and must outlive the compositor. The hint comes from the main layer.
    Compositor(std::span<const Timeline* const> layers, const Timeline& main);

    // Draws the moment that is `lag` ticks before the end of the timelines' last tick.
    void draw(Field& target, float lag, FootageAt footage = {});
    void forget_labels() { labels_ = {}; }
    const LayerPainter& painter(std::size_t layer) const { return painters_[layer]; }

    bool is_touched = false;  // the hint mentions a finger instead of a mouse

  private:
    void draw_canvas(Field& target, float lag, FootageAt footage);
    void show_hint(const Instant& now);

    std::vector<const Timeline*> layers_;
    const Timeline& timeline_;  // the main layer's timeline
    Layer& layer_;
    Frame frame_;
    Offscreens offscreens_;
    BackgroundPainter background_;
    std::deque<LayerPainter> painters_;
    LabelPainter labels_;
};

}  // namespace wm
