#include "effects/toolkit/canvas.hpp"

namespace wm {

Field& Canvas::layer(int channels) const {
    Field& field = pool.take(device, {pixels().size, channels, Format::float16, Lifetime::transient});
    field.cover(pixels().area);
    device.clear(field);
    return field;
}

Placement Canvas::glow_placement(float sigma) const {
    constexpr float usual_sigma = 1.2F;  // in cells; with a narrower glow the grid shows
    const Vec2 cells = pixels().size.extent() * std::min(0.5F, usual_sigma * pixel() / sigma);
    return within_area({static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))});
}

void Canvas::caption(std::string_view words, Colour colour, Align align) const {
    const Rect ink = text.ink;
    const float em = 1.25F * frame.small_print();
    const float share = 0.5F * static_cast<float>(align);
    // The caption gets at least two fifths of the frame's width to wrap in.
    const float x = std::clamp(ink.x + share * ink.width, 0.4F * share * extent.x, (0.6F + 0.4F * share) * extent.x);
    const float room = align == Align::centre ? 2.0F * std::min(x, extent.x - x) : mix(extent.x - x, x, share);
    const bool has_room_below = ink.bottom() + 5.0F * em < 1.0F;
    frame.label({.text = words,
                 .at = {x, has_room_below ? ink.bottom() + 2.0F * em : std::max(ink.y - 2.0F * em, 3.0F * em)},
                 .em = em,
                 .colour = colour,
                 .align = align,
                 .valign = has_room_below ? VerticalAlign::top : VerticalAlign::bottom,
                 .width = 0.9F * room});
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
