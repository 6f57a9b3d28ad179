#include "effects/toolkit/canvas.hpp"

namespace wm {

Field& Canvas::layer(int channels) const {
    Field& field = pool.take(device, {pixels().size, channels, Format::float16, Lifetime::transient});
    field.cover(pixels().area);
    device.clear(field);
    return field;
}

Placement Canvas::glow_placement(float sigma) const {
    constexpr float usual_sigma = 1.2F;  // cells: any less and the grid shows
    const Vec2 cells = pixels().size.extent() * std::min(0.5F, usual_sigma * pixel() / sigma);
    return within_area({static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))});
}

void Canvas::caption(std::string_view words, Colour colour) const {
    const Rect ink = text.ink;
    const float em = 1.25F * frame.small_print();
    const float centre = std::clamp(ink.centre().x, 0.2F * extent.x, 0.8F * extent.x);
    const bool has_room_below = ink.bottom() + 5.0F * em < 1.0F;
    frame.label({.text = words,
                 .at = {centre, has_room_below ? ink.bottom() + 2.0F * em : std::max(ink.y - 2.0F * em, 3.0F * em)},
                 .em = em,
                 .colour = colour,
                 .valign = has_room_below ? VerticalAlign::top : VerticalAlign::bottom,
                 .width = 1.8F * std::min(centre, extent.x - centre)});
}

void Canvas::figures(std::string_view line, Colour colour) const {
    const float em = 0.85F * frame.small_print();
    frame.label({.text = line,
                 .face = Label::Face::figures,
                 .at = {1.6F * em, 1.0F - 1.6F * em},
                 .em = em,
                 .colour = colour,
                 .align = Align::left,
                 .valign = VerticalAlign::bottom});
}

}  // namespace wm
