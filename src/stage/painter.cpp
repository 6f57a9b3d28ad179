#include "stage/painter.hpp"

#include <cmath>

#include "stage/kernels.hpp"

namespace wm {
namespace {

// The largest size of this shape within the frame. A pixel or two of difference is stretched away.
Size fitted(float aspect, Size frame) {
    const int width = static_cast<int>(std::lround(frame.extent().y * aspect));
    const int height = static_cast<int>(std::lround(frame.extent().x / aspect));
    if (std::abs(width - frame.width) <= 2 || std::abs(height - frame.height) <= 2) return frame;
    return {std::clamp(width, 1, frame.width), std::clamp(height, 1, frame.height)};
}

// A mean of each square of `factor` pixels. It also keeps a large photograph within a GPU's limits.
Picture shrunk(const Picture& picture, int factor) {
    Picture small = Picture::blank({picture.size.width / factor, picture.size.height / factor});
    const auto row = static_cast<std::size_t>(picture.size.width) * 4;
    auto out = small.rgba.begin();
    for (int y = 0; y < small.size.height; ++y) {
        for (int value = 0; value < small.size.width * 4; ++value) {
            const std::uint8_t* first = &picture.rgba[row * y * factor + (value / 4) * 4 * factor + value % 4];
            int sum = 0;
            for (int dy = 0; dy < factor; ++dy) {
                for (int dx = 0; dx < factor; ++dx) sum += first[row * dy + 4 * dx];
            }
            *out++ = static_cast<std::uint8_t>((sum + factor * factor / 2) / (factor * factor));
        }
    }
    return small;
}

}  // namespace

void Painter::draw(Field& target, Cast& cast, double time, float lag) {
    const Size whole = target.size();
    const Size size = fitted(cast.context().aspect, whole);
    if (size == whole || cast.context().screen() != nullptr) return draw_canvas(target, cast, time, lag);

    Device& device = target.device();
    canvas_.fit(device, {size, 4, Format::unorm8});
    draw_canvas(canvas_, cast, time, lag);
    const int left = (whole.width - size.width) / 2;
    const int top = (whole.height - size.height) / 2;
    device.clear(target, backdrop_.plain.value_or(premultiplied(cast.effect().params().backdrop)));
    device.shade(target, stage::Shifted{.source = canvas_, .shift = Size{-left, -top}.extent()},
                 {.region = CellRange{left, top, left + size.width, top + size.height}});
}

void Painter::draw_canvas(Field& target, Cast& cast, double time, float lag) {
    prepare_backdrop(target.size(), cast);
    Frame frame(target, backdrop_, cast.context().canvas(), time, lag);
    TextScreen* const screen = cast.context().screen();
    if (screen != nullptr) frame.text_row = 1.0F / screen->size().extent().y;
    frame.label_ground = cast.context().label_ground;
    cast.effect().draw(frame);
    if (screen != nullptr) {
        frame.lay_backdrop();
        return screen->print(frame);
    }
    if (frame.grid()) glyphs_.draw(*frame.grid(), frame, cast.context());
    frame.lay_backdrop();
    labels_.draw(frame, target, cast.context());
}

void Painter::prepare_backdrop(Size size, Cast& cast) {
    using Kind = Background::Kind;
    Device& device = cast.context().device;
    const bool plain = background_.kind == Kind::colour || background_.kind == Kind::transparent;
    backdrop_.is_effects_own = background_.kind == Kind::backdrop;
    const bool resized = backdrop_.pixels.fit(device, {plain ? Size{1, 1} : size, 4, Format::unorm8});
    if (!resized && !(backdrop_.is_effects_own && backdrop_revision_ != cast.revision())) return;

    backdrop_revision_ = cast.revision();
    ++backdrop_.edition;
    if (plain) {
        backdrop_.plain = background_.kind == Kind::colour ? premultiplied(background_.colour) : float4{};
        device.clear(backdrop_.pixels, *backdrop_.plain);
    } else if (backdrop_.is_effects_own) {
        cast.effect().paint_backdrop(backdrop_.pixels);
    } else {
        paint_picture(device);
    }
}

// It covers the frame, and loses its sides or its top and bottom.
void Painter::paint_picture(Device& device) {
    const Vec2 frame = backdrop_.pixels.size().extent();
    const Vec2 ratio = picture_->size.extent() / frame;
    const float scale = std::min(ratio.x, ratio.y);
    const Picture small = shrunk(*picture_, std::max(1, static_cast<int>(scale)));
    Field source(device, {small.size, 4, Format::unorm8});
    source.write(small.rgba);
    device.shade(backdrop_.pixels, stage::Cropped{.picture = source,
                                                  .span = Vec2{scale, scale} / ratio,
                                                  .pixel = Vec2{1, 1} / frame * (scale > 1 ? 1.0F : 0.0F)});
}

}  // namespace wm
