#include "effects/toolkit/notices.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace wm {

float small_print(const Frame& frame) {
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
    const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::llabs(scaled)).ptr;
    const std::string_view digits(buffer.data(), static_cast<std::size_t>(end - buffer.data()));

    const int count = static_cast<int>(digits.size());
    const int whole = std::max(count - decimals, 0);
    const int length = (scaled < 0 ? 1 : 0) + std::max(whole, 1) + (decimals > 0 ? decimals + 1 : 0);
    for (int blank = length; blank < width; ++blank) add(" ");
    add(scaled < 0 ? "-" : "").add(whole > 0 ? digits.substr(0, whole) : "0").add(decimals > 0 ? "." : "");
    for (int zero = count; zero < decimals; ++zero) add("0");
    return add(digits.substr(whole));
}

}  // namespace wm
