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

void Compositor::draw(Field& target, float lag) {
    const Context& context = layer_.context();
    const Size whole = target.size();
    const Size size = fitted(context.extent.x, whole);
    if (size == whole || layer_.lettering.screen != nullptr) {
        draw_canvas(target, timeline_.now(lag));
    } else {
        Field& canvas = context.scratch(context.whole(size), 4, Format::unorm8);
        draw_canvas(canvas, timeline_.now(lag));
        const int left = (whole.width - size.width) / 2;
        const int top = (whole.height - size.height) / 2;
        context.device.clear(target, frame_.backdrop.plain.value_or(premultiplied(background_.params().backdrop)));
        context.device.shade(target, player::Shifted{.source = canvas, .shift = Size{-left, -top}.extent()},
                             {.region = CellRange{left, top, left + size.width, top + size.height}});
    }
    context.cpu.device.flush();
    context.device.flush();
    context.pool.release();
}

void Compositor::draw_canvas(Field& target, const Instant& now) {
    TextScreen* const screen = layer_.lettering.screen;
    frame_.begin(target, layer_.context().extent,
                 screen != nullptr ? std::optional(screen->size().height) : std::nullopt);
    background_.paint(frame_, target.size(), now.curve_time());
    show_hint(now);
    for (const auto& clip : timeline_.clips()) {
        const Effect& effect = clip->effect();
        clip->at(now, [&](const Moment& moment) {
            // A frame may lie between a title's end and the end of its last tick, or likewise before its start.
            if (moment.progress.age < -1e-6 || moment.progress.left() >= 1.0F) return;
            const Canvas canvas{moment, frame_, now.lag};
            effect.bloom > 0.0F ? draw_with_bloom(effect, canvas) : draw_clip(effect, canvas);
        });
    }
    frame_.target();
    screen != nullptr ? screen->print(frame_) : labels_.draw(frame_, layer_.lettering);
}

void Compositor::draw_clip(const Effect& effect, const Canvas& canvas) {
    frame_.grid.reset();
    effect.draw(canvas);
    if (!frame_.grid) {
        frame_.words.insert(frame_.words.end(), canvas.text.blocks.begin(), canvas.text.blocks.end());
    } else if (layer_.lettering.screen == nullptr) {
        glyphs_.draw(*frame_.grid, canvas, layer_.lettering.typesetter);
    }
}

// The clip is drawn apart, so that only its own light glows, and the background is left as it is.
void Compositor::draw_with_bloom(const Effect& effect, const Canvas& canvas) {
    Field& picture = canvas.scratch(canvas.pixels(), 4, Format::unorm8);
    canvas.device.clear(picture);
    frame_.divert(picture, [&] { draw_clip(effect, canvas); });

    const float sigma = std::clamp(0.05F * canvas.text.em, 0.002F, 0.014F);
    Context reached = canvas;
    reached.area = canvas.area.grown(24.0F * sigma);  // as far as the wide halo goes
    const Field* light =
        &canvas.shade(reached.within_area(canvas.pixels().coarser(2).size), player::EmittedLight{picture});
    const auto sigma_in_cells = [&] { return sigma * placement_of(*light).cells_per_unit().y; };
    while (sigma_in_cells() > 2.4F) light = &canvas.halved(*light);
    const Field& glow = canvas.glow(*light, sigma_in_cells(), 0.12F * effect.bloom, 0.2F * effect.bloom);
    canvas.over(player::WithGlow{picture, glow}, canvas.pixels().area);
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
