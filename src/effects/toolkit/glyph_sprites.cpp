#include "effects/toolkit/glyph_sprites.hpp"

#include "effects/toolkit/atlas.hpp"
#include "effects/toolkit/kernels.hpp"

namespace wm {
namespace {

// Glyphs are kept at twice the frame's resolution, so that they stay sharp between pixels, unless they have more pixels
// than this.
constexpr float most_doubled_pixels = 2e6F;
constexpr float sample_spacing = 1.5F;  // pixels between the copies that make up a blur
constexpr float most_samples = 64.0F;   // at normal detail

// The farthest that a corner moves.
float travel(Rect area, const Pose& from, const Pose& to) {
    float most = 0.0F;
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        const Vec2 point = area.corner() + area.extent() * corner;
        most = std::max(most, length(to.move(point) - from.move(point)));
    }
    return most;
}

}  // namespace

Vec2 Pose::move(Vec2 point) const {
    const Vec2 arm = (point - pivot) * scale;
    return pivot + shift + arm * std::cos(angle) + Vec2{-arm.y, arm.x} * std::sin(angle);
}

GlyphSprites::Pieces GlyphSprites::cut(const Canvas& canvas) {
    const Placement pixels = canvas.pixels();
    const auto cells_of = [&](const Glyph& glyph) {
        return pixels.cells_under(glyph.ink.grown(1.5F * canvas.pixel()));
    };
    float total = 0.0F;
    for (const Glyph& glyph : canvas.text.glyphs) total += static_cast<float>(cells_of(glyph).size().area());
    const int factor = total > most_doubled_pixels ? 1 : 2;

    Atlas atlas(factor * static_cast<int>(1.3F * std::sqrt(total)));
    Pieces pieces;
    for (const Glyph& glyph : canvas.text.glyphs) {
        const auto [size, area] = pixels.part(cells_of(glyph));
        const Size fine{std::max(factor * size.width, 1), std::max(factor * size.height, 1)};
        pieces.of_glyphs.push_back({area, rect_of(atlas.add(glyph.shape->draw(area, fine, glyph.cluster)))});
    }
    pieces.atlas = std::move(atlas.field(canvas.device));
    return pieces;
}

void GlyphSprites::add(const Piece& piece, const Pose& pose, float weight) const {
    const Vec2 corner = pose.move(piece.area.corner());
    const Vec2 across = pose.move({piece.area.right(), piece.area.y}) - corner;
    const Vec2 down = pose.move({piece.area.x, piece.area.bottom()}) - corner;
    const float shown = std::min((pose.floor - corner.y) / std::max(down.y, 1e-6F), 1.0F);
    if (shown <= 0.0F || pose.colour.alpha <= 0.0F) return;
    const Rect source{piece.source.x, piece.source.y, piece.source.width, piece.source.height * shown};
    sprites_.push_back({corner, across, down * shown, {}, source, premultiplied(faded(pose.colour, weight))});
}

void GlyphSprites::draw(const Canvas& canvas, float shutter, const Poser& pose_of) const {
    const Pieces& pieces = pieces_.get({canvas.text.id, canvas.pixels()}, [&] { return cut(canvas); });
    sprites_.clear();
    sprites_.reserve(4 * Instances::row_length);
    for (std::size_t glyph = 0; glyph < pieces.of_glyphs.size(); ++glyph) {
        const Piece& piece = pieces.of_glyphs[glyph];
        const Pose latest = pose_of(glyph, 0.0F);
        const Pose middle = pose_of(glyph, 0.5F * shutter);
        const float way = travel(piece.area, latest, middle) + travel(piece.area, middle, pose_of(glyph, shutter));
        const float samples =
            std::ceil(std::min(way / (sample_spacing * canvas.pixel()), most_samples * canvas.fineness));
        if (samples <= 1.0F) add(piece, latest, 1.0F);
        for (int sample = 0; samples > 1.0F && sample < static_cast<int>(samples); ++sample)
            add(piece, pose_of(glyph, shutter * (static_cast<float>(sample) + 0.5F) / samples), 1.0F / samples);
    }

    instances_.upload(canvas.device, sprites_);
    Field& sum = canvas.layer(4);
    canvas.device.scatter(sum, toolkit::ListedSprite{instances_[0], instances_[1], instances_[2], instances_[3]},
                          instances_.marks(Blend::add, &pieces.atlas));
    canvas.over(toolkit::SolidLetters{sum});
}

}  // namespace wm
