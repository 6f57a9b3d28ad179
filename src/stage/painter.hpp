// Puts a picture together: the background, the effect, its glyph grid and its labels.
#pragma once

#include <memory>

#include "core/scene.hpp"
#include "stage/cast.hpp"
#include "stage/grid_painter.hpp"
#include "stage/label_painter.hpp"

namespace wm {

class Painter {
  public:
    Painter(Background background, std::shared_ptr<const Picture> picture)
        : background_(std::move(background)), picture_(std::move(picture)) {}

    void set_background(Background background, std::shared_ptr<const Picture> picture) {
        background_ = std::move(background);
        picture_ = std::move(picture);
        backdrop_ = {.pixels = {}, .plain = {}, .edition = backdrop_.edition};
    }
    void forget_labels() { labels_ = {}; }

    void draw(Field& target, Cast& cast, double time, float lag);

  private:
    void draw_canvas(Field& target, Cast& cast, double time, float lag);
    void prepare_backdrop(Size size, Cast& cast);
    void paint_picture(Device& device);

    Background background_;
    std::shared_ptr<const Picture> picture_;
    Backdrop backdrop_;
    std::uint64_t backdrop_revision_ = 0;
    GridPainter glyphs_;
    LabelPainter labels_;
    Field canvas_;  // only for a target of another shape
};

}  // namespace wm
