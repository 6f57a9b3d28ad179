#include "player/layer_painter.hpp"

#include "player/finishing.hpp"
#include "player/kernels.hpp"

namespace wm {
namespace {

// A layer that moves between pixels is drawn this much larger than it shows. Bilinear sampling then leaves its edges as
// sharp as those of one that is drawn in place.
constexpr float oversampling = 1.75F;
constexpr float longest_side = 8192.0F;
constexpr float most_pixels = 36e6F;

// How many times the frame's size to draw it at; 1 where it only stands some whole pixels aside. It stays the same
// while the scale is near its largest, since an effect's cached pictures go by the size.
float enlargement(const Clip& clip, const Transform& transform, Size frame) {
    const EffectSetup& setup = clip.setup();
    const auto is_animated = [&](const char* name) { return setup.curve_of(name) != nullptr; };
    const bool moves = std::ranges::any_of(std::array{"move_x", "move_y", "scale", "rotation"}, is_animated);
    if (!moves && transform.scale == 1.0F && transform.angle == 0.0F) return 1.0F;
    const ParamCurve* const scales = setup.curve_of("scale");
    float factor = std::min({oversampling * (scales != nullptr ? scales->largest() : transform.scale),
                             longest_side / static_cast<float>(std::max(frame.width, frame.height)),
                             std::sqrt(most_pixels / static_cast<float>(frame.area()))});
    while (factor > 2.0F * oversampling * transform.scale && factor > 0.2F) factor /= 2.0F;
    return std::max(factor, 0.1F);
}

finishing::Resolving resolving_of(const Clip& clip, const Canvas& canvas, bool has_tagline) {
    const Text& text = canvas.text;
    const std::optional<bool> asked = clip.effect().finish.resolve;
    const bool is_counter = clip.plan.digits.has_value();
    const bool has_letters = is_counter || asked.value_or(has_tagline || (text.has_logo && text.has_pictures));
    if (!clip.plan.title || clip.setup().info->is_solid || !(has_letters || (text.has_pictures && !asked))) return {};

    // The pointer and beats bring the matter back, or they would have nothing to act on.
    const float strength = is_counter ? 1.0F : 1.0F - std::max(canvas.pulse, clip.stirred());
    // Matter that is meant to reach out of the letters, such as flames, stays round the artwork.
    if (clip.setup().info->reach > 0.0F && clip.is_simulated()) return {has_letters, strength, 0.0F, 0.0F};
    const Progress& progress = canvas.progress;
    const auto age = static_cast<float>(progress.age - progress.in);
    const float settled = (progress.in > 0.0 ? smoothstep(0.0F, is_counter ? 0.3F : 0.6F, age) : 1.0F) *
                          (progress.stays ? 1.0F : smoothstep(0.0F, 0.3F, static_cast<float>(progress.hold) - age));
    return {has_letters, strength, has_letters ? strength * settled : 0.0F};
}

}  // namespace

void LayerPainter::draw(float lag, bool is_topmost) {
    now_ = timeline_.now(lag);
    prints_grid_ = is_topmost && layer_.lettering.screen != nullptr;
    showing_.clear();
    for (const auto& clip : timeline_.clips()) {
        if (timeline_.has_begun(lag) && clip->is_visible(now_)) showing_.push_back(clip.get());
    }
    for (auto first = showing_.begin(); first != showing_.end();) {
        const auto end = std::find_if(first, showing_.end(),
                                      [&](const Clip* clip) { return clip->plan.title != (*first)->plan.title; });
        (*first)->at(now_, [&](const Moment& moment) { draw_blended({first, end}, {moment, frame_, lag}); });
        first = end;
    }
}

Vec2 LayerPainter::within_layer(Vec2 place) const {
    const bool is_moved = transform_.shift != Vec2{} || transform_.scale != 1.0F || transform_.angle != 0.0F;
    return is_moved ? transform_.inverse()(place * layer_.context().extent) / layer_.context().extent : place;
}

Rect LayerPainter::in_frame(Rect area) const {
    return transform_.bounds(area).scaled(Vec2{1.0F, 1.0F} / layer_.context().extent);
}

void LayerPainter::draw_blended(Clips clips, const Canvas& canvas) {
    const LayerBlend blend = timeline_.scene().blend;
    if (blend == LayerBlend::normal) return draw_placed(clips, canvas);
    const auto top = offscreens_.of(canvas, [&] { draw_placed(clips, canvas); });
    const CellRange region = top->used;
    if (region.empty()) return;
    // No pass may read its own target.
    Field& target = frame_.target(region);
    const auto under = offscreens_.of(
        canvas, [&] { canvas.device.shade(frame_.target(region), player::Same{target}, {.region = region}); });
    const player::Blended call{top->pixels, under->pixels, static_cast<float>(blend == LayerBlend::add),
                               static_cast<float>(blend == LayerBlend::multiply)};
    canvas.device.shade(target, call, {.region = region});
}

void LayerPainter::draw_placed(Clips clips, const Canvas& canvas) {
    const Clip& clip = *clips.front();
    const FinishParams& params = clip.effect().finish;
    // What a screen prints as characters stays where it was set.
    const TextScreen* const screen = layer_.lettering.screen;
    const bool is_printed = screen != nullptr && screen->prints(canvas.text.shape());
    transform_ = is_printed ? Transform() : Transform::of(params, clip.text_frame().centre(), canvas.extent);
    const Size frame = canvas.pixels().size;
    const float factor = is_printed ? 1.0F : enlargement(clip, transform_, frame);
    if (factor == 1.0F && transform_.shift == Vec2{} && params.opacity == 1.0F) return draw_shadowed(clips, canvas);
    if (params.opacity == 0.0F || transform_.scale < 1e-3F) return;

    if (factor == 1.0F) {
        const Vec2 pixels = transform_.shift * canvas.pixels().cells_per_unit();
        transform_.shift = Vec2{std::round(pixels.x), std::round(pixels.y)} / canvas.pixels().cells_per_unit();
    }
    const Vec2 extent = frame.extent() * factor;
    const Size size{std::max(static_cast<int>(extent.x), 2), std::max(static_cast<int>(extent.y), 2)};
    const std::size_t first_label = frame_.labels().size();
    const auto picture = offscreens_.of(canvas, size, [&] { draw_shadowed(clips, canvas); });
    for (Label& label : frame_.labels().subspan(first_label)) {
        if (label.face == Label::Face::words) label.at = transform_(label.at);
        label.colour = faded(label.colour, params.opacity);
    }
    if (picture->used.empty()) return;

    const Transform back = transform_.inverse();
    const Vec2 origin = back({});
    const player::Placing placing{.origin = origin / canvas.extent,
                                  .across = (back({1.0F, 0.0F}) - origin) / canvas.extent,
                                  .down = (back({0.0F, 1.0F}) - origin) / canvas.extent,
                                  .spread = factor > 2.1F * transform_.scale ? 0.25F * canvas.pixel() : 0.0F,
                                  .opacity = params.opacity};
    canvas.over(player::Placed{picture->pixels, placing},
                transform_.bounds(canvas.whole(size).part(picture->used).area).grown(canvas.pixel()));
}

void LayerPainter::draw_shadowed(Clips clips, const Canvas& canvas) {
    const Effect& effect = clips.front()->effect();
    const Colour colour = finishing::shadow_of(effect, canvas);
    if (colour.alpha == 0.0F || effect.finish.shadow_size == 0.0F) return draw_on_panel(clips, canvas);
    const auto picture = offscreens_.of(canvas, [&] { draw_on_panel(clips, canvas); });
    finishing::draw_with_shadow(canvas, *picture, colour, effect.finish.shadow_size * canvas.text.em);
}

void LayerPainter::draw_on_panel(Clips clips, const Canvas& canvas) {
    const Clip& first = *clips.front();
    const bool is_caption = layer_.captions() != nullptr;
    std::optional<Rect> open;
    if (first.effect().finish.has_panel() && (!is_caption || first.plan.is_line)) {
        // A title's panel spans all its clips. That of a page of captions goes with its line.
        const bool is_title = first.plan.title && !is_caption;
        const Title& times = is_title ? layer_.schedule().titles[*first.plan.title] : canvas.progress;
        const double age = canvas.progress.age + (is_title ? first.plan.times.start - times.start : 0.0);
        open = finishing::draw_panel(canvas, first.effect(), first.text_frame(), times, age);
    }
    const auto draw_words = [&] { is_caption ? draw_caption(clips, canvas) : draw_mixed(clips, canvas); };
    // Matter may spill off a panel, but plain letters that hang beyond its edge look broken.
    const auto is_plain = [](const Clip* clip) { return clip->info.is_solid || clip->plan.is_line; };
    if (!open || !std::ranges::all_of(clips, is_plain)) return draw_words();
    const auto letters = offscreens_.of(canvas, draw_words);
    const Rect used = canvas.pixels().part(letters->used).area;
    const float left = std::max(used.x, open->x);
    const Rect shown{left, used.y, std::min(used.right(), open->right()) - left, used.height};
    if (shown.width > 0.5F * canvas.pixel())
        canvas.over(player::Same{letters->pixels}, shown.grown(-0.25F * canvas.pixel()));
}

void LayerPainter::draw_mixed(Clips clips, const Canvas& canvas) {
    if (clips.size() != 2 || !clips[1]->plan.is_exit() || clips[1]->plan.digits) {
        for (Clip* clip : clips) draw_with_bloom(*clip);
        return;
    }
    // One effect's picture turns into the other's.
    const Title& exit = clips[1]->plan.times;
    const float share =
        smoothstep(0.0F, 1.0F, static_cast<float>((now_.seconds(now_.playhead) - exit.start) / exit.hold));
    const auto from = offscreens_.of(canvas, [&] { draw_with_bloom(*clips[0]); });
    const auto to = offscreens_.of(canvas, [&] { draw_with_bloom(*clips[1]); });
    canvas.over(player::Mixed{from->pixels, to->pixels, share},
                canvas.pixels().part(united(from->used, to->used)).area);
}

// Matter that stands for a word lies between the line's outline and its letters, so that it has a dark ground. Once
// it is leaving it lies behind them both, and hides nothing.
void LayerPainter::draw_caption(Clips clips, const Canvas& canvas) {
    enum class Depth : std::uint8_t { behind, between, in_front };
    const double time = now_.seconds(now_.playhead);
    const auto draw_at = [&](Depth wanted) {
        for (Clip* clip : clips) {
            const bool is_leaving = time >= clip->plan.times.hold_end();
            const Depth depth = is_leaving ? Depth::behind : (clip->info.is_solid ? Depth::in_front : Depth::between);
            if (!clip->plan.is_line && depth == wanted) draw_with_bloom(*clip);
        }
    };
    const Clip& line = *clips.front();
    const Effect& params = line.effect();
    draw_at(Depth::behind);
    if (!line.plan.is_line) return;

    const Canvas outlined{canvas, frame_, now_.lag, finishing::outline_of(params, canvas)};
    line_.begin(*layer_.captions(), line.plan, params, outlined);
    for (Clip* clip : clips) {
        if (clip->plan.word)
            clip->at(now_, [&](const Moment& moment) { line_.give_way(clip->plan, clip->info, moment.progress); });
    }
    line_.draw_backing(outlined);
    draw_at(Depth::between);
    line_.draw_letters(outlined);
    draw_at(Depth::in_front);
}

void LayerPainter::draw_with_bloom(Clip& clip) {
    clip.at(now_, [&](const Moment& moment) {
        const Effect& effect = clip.effect();
        const Canvas canvas{moment, frame_, now_.lag, finishing::outline_of(effect, moment)};
        if (clip.plan.digits && moment.text.glyphs.empty()) return;
        if (effect.bloom == 0.0F) return draw_outlined(clip, canvas);
        const auto picture = offscreens_.of(canvas, [&] { draw_outlined(clip, canvas); });
        finishing::draw_with_bloom(canvas, *picture, effect.bloom);
    });
}

void LayerPainter::draw_outlined(const Clip& clip, const Canvas& canvas) {
    if (canvas.outline.width == 0.0F || clip.setup().info->is_solid) return draw_resolved(clip, canvas);
    const auto picture = offscreens_.of(canvas, [&] { draw_resolved(clip, canvas); });
    finishing::draw_outlined(canvas, *picture, canvas.outline);
}

void LayerPainter::draw_resolved(const Clip& clip, const Canvas& canvas) {
    const finishing::Resolving how = resolving_of(clip, canvas, layer_.lettering.tagline.has_value());
    if (how.strength == 0.0F) return draw_matter(clip, canvas);
    if (how.hidden == 1.0F) {
        frame_.show_words(canvas.text);
        return finishing::draw_resolved(canvas, nullptr, clip.effect().ink, how);
    }
    const auto matter = offscreens_.of(canvas, [&] { draw_matter(clip, canvas); });
    finishing::draw_resolved(canvas, &*matter, clip.effect().ink, how);
}

void LayerPainter::draw_matter(const Clip& clip, const Canvas& canvas) {
    frame_.grid.reset();
    clip.effect().draw(canvas);
    if (!frame_.grid) return frame_.show_words(canvas.text);
    if (prints_grid_) return;
    glyphs_.draw(*frame_.grid, canvas, layer_.lettering.typesetter);
    frame_.grid.reset();
}

}  // namespace wm
