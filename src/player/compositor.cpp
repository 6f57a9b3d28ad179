#include "player/compositor.hpp"

#include "player/kernels.hpp"

namespace wm {
namespace {

// The largest size of this shape within the frame. A pixel or two of difference is stretched away.
Size fitted(float aspect, Size frame) {
    const int width = static_cast<int>(std::lround(frame.extent().y * aspect));
    const int height = static_cast<int>(std::lround(frame.extent().x / aspect));
    if (std::abs(width - frame.width) <= 2 || std::abs(height - frame.height) <= 2) return frame;
    return {std::clamp(width, 1, frame.width), std::clamp(height, 1, frame.height)};
}

}  // namespace

Compositor::Compositor(std::span<const Timeline* const> layers, const Timeline& main)
    : layers_(layers.begin(), layers.end()), timeline_(main), layer_(*main.layer), background_(*layers.front()->layer) {
    for (const Timeline* layer : layers) painters_.emplace_back(*layer, frame_, offscreens_);
}

void Compositor::draw(Field& target, float lag, FootageAt footage) {
    const Context& context = layer_.context();
    const Size whole = target.size();
    const Size size = fitted(context.extent.x, whole);
    if (size == whole || layer_.lettering.screen != nullptr) {
        draw_canvas(target, lag, footage);
    } else {
        Field& canvas = context.scratch(context.whole(size), 4, Format::unorm8);
        draw_canvas(canvas, lag, footage);
        const int left = (whole.width - size.width) / 2;
        const int top = (whole.height - size.height) / 2;
        context.device.clear(target, frame_.backdrop.plain.value_or(premultiplied(background_.params().backdrop)));
        context.device.shade(target, player::Shifted{.source = canvas, .shift = Size{-left, -top}.extent()},
                             {.region = CellRange{left, top, left + size.width, top + size.height}});
    }
    context.cpu.device.flush();
    context.device.flush();
    for (const Timeline* layer : layers_) layer->layer->context().pool.release();
    offscreens_.end_frame();
}

void Compositor::draw_canvas(Field& target, float lag, FootageAt footage) {
    TextScreen* const screen = layer_.lettering.screen;
    frame_.begin(target, layer_.context().extent,
                 screen != nullptr ? std::optional(screen->size().height) : std::nullopt);
    const Timeline& lowest = *layers_.front();
    background_.paint(frame_, target.size(), lowest.now(lag).curve_time(), lowest.latest_title(lag), footage);
    show_hint(timeline_.now(lag));
    for (LayerPainter& painter : painters_) painter.draw(lag, &painter == &painters_.back());
    frame_.target();
    screen != nullptr ? screen->print(frame_) : labels_.draw(frame_, layer_.lettering);
}

void Compositor::show_hint(const Instant& now) {
    const CommonParams& params = background_.params();
    if (!params.hint) return;
    Hint hint = layer_.info.hint;
    for (const auto& clip : timeline_.clips()) {
        if (clip->effect().story != nullptr) clip->effect().story->suit_hint(hint);
    }
    const auto time = static_cast<float>(now.seconds(now.clock));
    const std::optional<TickIndex> heeded =
        hint.asks_for_click ? timeline_.router.now.first_click : timeline_.router.now.first_touch;
    const float since_heeded = heeded ? seconds_since(*heeded, now.seconds(now.clock)) : 0.0F;
    const float opacity = smoothstep(0.3F, 1.2F, time - hint.delay) * smoothstep(2.0F, 1.0F, since_heeded);

    const float em = frame_.small_print();
    const float width = layer_.context().extent.x;
    frame_.label(
        {.text = params.hint_text ? std::string_view(*params.hint_text) : (is_touched ? hint.touch : hint.mouse),
         .at = {width / 2.0F, 1.0F - (params.hud && width < 1.4F ? 9.0F : 3.5F) * em},
         .em = em,
         .colour = faded(params.ink, 0.9F * opacity),
         .valign = VerticalAlign::bottom,
         .width = 0.9F * width});
}

}  // namespace wm
