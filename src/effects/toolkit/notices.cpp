#include "effects/toolkit/notices.hpp"

#include <algorithm>
#include <cmath>

namespace wm {

float small_print(const Frame& frame) {
    if (frame.text_row > 0.0F) return frame.text_row;
    const float shorter_side = std::min(frame.canvas.x, 1.0F);
    return std::clamp(12.0F * frame.pixel(), 0.024F * shorter_side, 0.045F * shorter_side);
}

void show_hint(Frame& frame, const Context& context, const CommonParams& params, HintWords words, Colour colour) {
    if (!params.hint) return;
    const float em = small_print(frame);
    const std::string_view usual = context.touch ? words.touch : words.mouse;
    frame.label({.text = params.hint_text ? *params.hint_text : usual,
                 .at = {frame.canvas.x / 2.0F, 1.0F - (params.hud && frame.canvas.x < 1.4F ? 9.0F : 3.5F) * em},
                 .em = em,
                 .colour = colour,
                 .valign = VerticalAlign::bottom,
                 .width = 0.9F * frame.canvas.x});
}

void show_caption(Frame& frame, std::string_view text, Rect ink, Colour colour) {
    const float em = 1.25F * small_print(frame);
    const float centre = std::clamp(ink.centre().x, 0.2F * frame.canvas.x, 0.8F * frame.canvas.x);
    const bool has_room_below = ink.bottom() + 5.0F * em < 1.0F;
    frame.label({.text = text,
                 .at = {centre, has_room_below ? ink.bottom() + 2.0F * em : std::max(ink.y - 2.0F * em, 3.0F * em)},
                 .em = em,
                 .colour = colour,
                 .valign = has_room_below ? VerticalAlign::top : VerticalAlign::bottom,
                 .width = 1.8F * std::min(centre, frame.canvas.x - centre)});
}

void show_figures(Frame& frame, std::string_view text, Colour colour) {
    const float em = 0.85F * small_print(frame);
    frame.label({.text = text,
                 .face = Label::Face::figures,
                 .at = {1.6F * em, 1.0F - 1.6F * em},
                 .em = em,
                 .colour = colour,
                 .align = Align::left,
                 .valign = VerticalAlign::bottom});
}

Readout& Readout::clear() {
    length_ = 0;
    return *this;
}

Readout& Readout::add(std::string_view text) {
    if (length_ + text.size() <= letters_.size()) length_ += text.copy(letters_.data() + length_, text.size());
    return *this;
}

Readout& Readout::add(double number, int decimals, int width) {
    const long long scaled = std::llround(number * std::pow(10.0, decimals));
    std::array<char, 24> buffer{};
    char* const end = buffer.data() + buffer.size();
    char* first = end;  // it is filled backward
    for (long long rest = scaled, place = 0; rest != 0 || place <= decimals; rest /= 10, ++place) {
        if (place == decimals && place > 0) *--first = '.';
        *--first = static_cast<char>('0' + std::llabs(rest % 10));
    }
    if (scaled < 0) *--first = '-';
    for (auto length = end - first; length < width; ++length) add(" ");
    return add(std::string_view(first, end));
}

}  // namespace wm
