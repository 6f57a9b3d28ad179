#include "effects/toolkit/glyph_sprites.hpp"

#include "effects/toolkit/atlas.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/kernels.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

// Glyphs are kept at twice the frame's resolution, so that they stay sharp between pixels, unless they have more pixels
// than this.
constexpr float most_doubled_pixels = 2e6F;
constexpr float sample_spacing = 1.5F;  // pixels between the copies that make up a blur
constexpr float most_samples = 64.0F;   // at normal detail

// The farthest that any corner of `area` moves between two poses.
float travel(Rect area, const Pose& from, const Pose& to) {
    float most = 0.0F;
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        const Vec2 point = area.corner() + area.extent() * corner;
        most = std::max(most, length(to.move(point) - from.move(point)));
    }
    return most;
}

Coverage grown(Coverage coverage, float pixels) {
    if (pixels == 0.0F) return coverage;
    std::ranges::transform(signed_distances(coverage), coverage.pixels.begin(), [&](float depth) {
        return static_cast<std::uint8_t>(255.0F * std::clamp(depth + pixels + 0.5F, 0.0F, 1.0F));
    });
    return coverage;
}

Picture in_white(const Coverage& coverage) {
    Picture picture{coverage.size, {}};
    for (const std::uint8_t level : coverage.pixels) picture.rgba.insert(picture.rgba.end(), 4, level);
    return picture;
}

}  // namespace

Vec2 Pose::move(Vec2 point) const {
    const Vec2 arm = (point - pivot) * scale;
    return pivot + shift + arm * std::cos(angle) + Vec2{-arm.y, arm.x} * std::sin(angle);
}

GlyphSprites::Pieces GlyphSprites::cut(const Canvas& canvas, float outline) {
    const Placement pixels = canvas.pixels();
    const auto cells_of = [&](const Glyph& glyph) {
        return pixels.cells_under(glyph.ink.grown(outline + 1.5F * canvas.pixel()));
    };
    float total = 0.0F;
    for (const Glyph& glyph : canvas.text.glyphs) total += static_cast<float>(cells_of(glyph).size().area());
    const int factor = total > most_doubled_pixels ? 1 : 2;

    const bool has_pictures = canvas.text.has_pictures && outline == 0.0F;
    Atlas atlas(factor * static_cast<int>(1.3F * std::sqrt(total)), has_pictures ? 4 : 1);
    Pieces pieces;
    for (const Glyph& glyph : canvas.text.glyphs) {
        const auto [size, area] = pixels.part(cells_of(glyph));
        const Size fine{std::max(factor * size.width, 1), std::max(factor * size.height, 1)};
        if (has_pictures && glyph.is_picture()) {
            pieces.of_glyphs.push_back({area, rect_of(atlas.add(glyph.shape->paint(area, fine, glyph.cluster))), true});
            continue;
        }
        const Coverage drawn =
            grown(glyph.shape->draw(area, fine, glyph.cluster), static_cast<float>(factor) * outline / canvas.pixel());
        pieces.of_glyphs.push_back({area, rect_of(has_pictures ? atlas.add(in_white(drawn)) : atlas.add(drawn))});
    }
    pieces.atlas = std::move(atlas.field(canvas.device));
    return pieces;
}

void GlyphSprites::add(const Piece& piece, const Pose& pose, float weight) const {
    if (const float left = (pose.split - piece.area.x) / piece.area.width; left < 1.0F) {
        const auto add_part = [&](float from, float to, Colour colour) {
            const auto part = [&](Rect whole) {
                return Rect{whole.x + from * whole.width, whole.y, (to - from) * whole.width, whole.height};
            };
            Pose plain = pose;
            plain.split = Pose().split;
            plain.colour = colour;
            if (to > from) add({part(piece.area), part(piece.source), piece.is_picture}, plain, weight);
        };
        add_part(0.0F, left, pose.colour);
        return add_part(std::max(left, 0.0F), 1.0F, pose.right_colour);
    }
    const Vec2 corner = pose.move(piece.area.corner());
    const Vec2 across = pose.move({piece.area.right(), piece.area.y}) - corner;
    const Vec2 down = pose.move({piece.area.x, piece.area.bottom()}) - corner;
    const float shown = std::min((pose.floor - corner.y) / std::max(down.y, 1e-6F), 1.0F);
    if (shown <= 0.0F || pose.colour.alpha <= 0.0F) return;
    const Rect source{piece.source.x, piece.source.y, piece.source.width, piece.source.height * shown};
    const Colour colour = piece.is_picture ? faded(rgb(0xFFFFFF), pose.colour.alpha) : pose.colour;
    sprites_.push_back({corner, across, down * shown, {}, source, premultiplied(faded(colour, weight))});
    const Vec2 middle = corner + (across + down) * 0.5F;
    const Vec2 half = Vec2{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)} * 0.5F;
    bounds_ = text::united(bounds_, Rect{middle.x, middle.y}.grown(half));
}

void GlyphSprites::draw(const Canvas& canvas, float shutter, const Poser& pose_of) const {
    draw_outlines(canvas, shutter, pose_of);
    draw_letters(canvas, shutter, pose_of);
}

void GlyphSprites::draw_outlines(const Canvas& canvas, float shutter, const Poser& pose_of) const {
    const auto outline_pose = [&](std::size_t glyph, float seconds_ago) {
        Pose pose = pose_of(glyph, seconds_ago);
        // An outline fades faster than its letter, or it would show through the letter.
        pose.colour = faded(canvas.outline.colour, pose.colour.alpha * pose.colour.alpha);
        pose.split = Pose().split;
        pose.floor += canvas.outline.width;
        return pose;
    };
    if (canvas.outline.width > 0.0F) draw_coat(outlines_, canvas, canvas.outline.width, shutter, outline_pose);
}

void GlyphSprites::draw_letters(const Canvas& canvas, float shutter, const Poser& pose_of) const {
    draw_coat(letters_, canvas, 0.0F, shutter, pose_of);
}

void GlyphSprites::draw_coat(const Coat& coat, const Canvas& canvas, float outline, float shutter,
                             const Poser& pose_of) const {
    const Pieces& pieces =
        coat.pieces.get({canvas.text.id, canvas.pixels(), outline}, [&] { return cut(canvas, outline); });
    bounds_ = {};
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

    if (sprites_.empty()) return;
    Instances& list = coat.instances;
    list.upload(canvas.device, sprites_);
    Field& sum = canvas.layer(4);
    canvas.device.scatter(sum, toolkit::ListedSprite{list[0], list[1], list[2], list[3]},
                          list.marks(Blend::add, &pieces.atlas));
    canvas.over(toolkit::SolidLetters{sum}, bounds_);
}

}  // namespace wm
