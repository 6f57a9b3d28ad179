#include "player/background.hpp"

#include "player/kernels.hpp"

namespace wm {
namespace {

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

// It covers the frame, and loses its sides or its top and bottom.
void paint_picture(Field& pixels, const Picture& picture) {
    const Vec2 frame = pixels.size().extent();
    const Vec2 ratio = picture.size.extent() / frame;
    const float scale = std::min(ratio.x, ratio.y);
    const Picture small = shrunk(picture, std::max(1, static_cast<int>(scale)));
    Field source(pixels.device(), {small.size, 4, Format::unorm8});
    source.write(small.rgba);
    pixels.device().shade(pixels, player::Cropped{.picture = source,
                                                  .span = Vec2{scale, scale} / ratio,
                                                  .pixel = Vec2{1, 1} / frame * (scale > 1 ? 1.0F : 0.0F)});
}

}  // namespace

// The scenery lies behind any panel, and is painted again only for the curves that it follows.
void BackgroundPainter::set_up() {
    const EffectInfo* const former = std::exchange(setup_, *layer_.setup_for({title_})).info;
    const EffectInfo& info = *setup_.info;
    if (former != &info) scenery_ = info.create();
    std::erase_if(setup_.curves, [&](const ParamCurve& curve) {
        const std::string_view name = info.params[curve.entry].name;
        const bool is_unused = std::ranges::count(info.in_scenery, name) == 0;
        if (is_unused) std::erase(setup_.given, name);
        return is_unused;
    });
    check(static_cast<bool>(setup_.take({}, "panel", "none", false)), "every effect has a panel");
}

void BackgroundPainter::paint(Frame& frame, Size size, CurveTime time, std::optional<int> title, FootageAt footage) {
    using Kind = Background::Kind;
    const Colouring& colouring = layer_.colouring();
    const Kind kind = colouring.background.kind;
    const FootageSource::Frame still = kind == Kind::footage && footage.source != nullptr
                                           ? footage.source->frame_at(footage.seconds, size)
                                           : FootageSource::Frame{};
    const bool is_plain = kind != Kind::backdrop && kind != Kind::picture && still.bytes.empty();
    Backdrop& backdrop = frame.backdrop;
    const bool is_resized =
        backdrop.pixels.fit(layer_.context().device, {is_plain ? Size{1, 1} : size, 4, Format::unorm8});
    frame.label_ground = ground_;
    if (!layer_.brings_scenery(title)) title.reset();
    const bool is_other_title = std::exchange(title_, title) != title;
    if (is_other_title || version_.first != layer_.revision()) set_up();
    if (!still.bytes.empty() && (std::exchange(footage_frame_, still.number) != still.number || is_resized)) {
        backdrop.pixels.write(still.bytes);
        ++backdrop.edition;
    }
    Layer::Version version = layer_.version(setup_, time);
    if (!is_resized && !is_other_title && version == version_) return;

    version_ = std::move(version);
    const Context context = layer_.configure(*scenery_, setup_, time, {title});
    frame.label_ground = ground_ = colouring.ground_in({0.0F, 0.0F, 1.0F, 1.0F}, *scenery_, context);
    backdrop.pixels.cover(context.area);
    const auto former = std::exchange(picture_, kind == Kind::picture ? colouring.picture : nullptr);
    if (picture_ && picture_ == former && !is_resized) return;

    ++backdrop.edition;
    backdrop.plain.reset();
    if (is_plain) {
        backdrop.plain = kind == Kind::colour ? premultiplied(colouring.background.colour) : float4{};
        context.device.clear(backdrop.pixels, *backdrop.plain);
    } else if (picture_) {
        paint_picture(backdrop.pixels, *picture_);
    } else if (kind == Kind::backdrop) {
        scenery_->paint_scenery(context, backdrop.pixels);
    }
}

}  // namespace wm
