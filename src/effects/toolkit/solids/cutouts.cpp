#include "effects/toolkit/solids/cutouts.hpp"

#include "effects/toolkit/solids/kernels.hpp"
#include "effects/toolkit/tints.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

constexpr float most_baked = 1'600'000.0F;  // cells over a whole text
constexpr float longest_side = 4000.0F;

// Unlike byte_of(), this rounds down, which gives each of the 256 levels an equal share of the range.
std::uint8_t byte_below(float share) { return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255.99F); }

}  // namespace

void Cutouts::add(Placement cells, std::span<const Texel> texels, const Picture* own) {
    Picture relief = Picture::blank(cells.size);
    Picture colour = Picture::blank(cells.size);
    Coverage mask{cells.size, std::vector<std::uint8_t>(texels.size())};
    for (std::size_t at = 0; at < texels.size(); ++at) {
        const Texel& texel = texels[at];
        if (texel.coverage <= 0.0F) continue;
        const std::array shares{0.5F + 0.5F * texel.normal.x, 0.5F + 0.5F * texel.normal.y, texel.extra, 1.0F};
        mask.pixels[at] = byte_below(texel.coverage);
        for (std::size_t channel = 0; channel < 4; ++channel) {
            relief.rgba[4 * at + channel] = byte_below(shares.at(channel) * texel.coverage);
            const float level =
                own != nullptr && channel < 3 ? static_cast<float>(own->rgba[4 * at + channel]) / 255.0F : 1.0F;
            colour.rgba[4 * at + channel] = byte_below(level * texel.coverage);
        }
    }
    // The three atlases get pieces of the same sizes in the same order, so a piece has the same place in each.
    colours_.add(colour);
    masks_.add(mask);
    pieces_.push_back({cells.area, rect_of(reliefs_.add(relief)), own != nullptr});
}

Surfaces Cutouts::draw(const Canvas& canvas, std::span<const Posed> poses, std::size_t tiling) {
    Rect bounds;
    for (std::size_t group = 0; group < 2; ++group) {
        sprites_.reserve(4 * Instances::row_length);
        trait_values_.reserve(4 * Instances::row_length);
        sprites_.clear();
        trait_values_.clear();
        for (const Posed& pose : group == 0 ? poses.first(tiling) : poses.subspan(tiling)) {
            const Piece& piece = pieces_[pose.piece];
            const auto part_of = [&](Rect whole) {
                const Rect part = pose.part.scaled(whole.extent());
                return Rect{whole.x + part.x, whole.y + part.y, part.width, part.height};
            };
            const Rect area = part_of(piece.area);
            const Vec2 across = pose.across * area.width;
            const Vec2 down = pose.down * area.height;
            const Colour colour = piece.is_picture ? faded(rgb(0xFFFFFF), pose.colour.alpha) : pose.colour;
            sprites_.push_back(
                {pose.move(area.corner()), across, down, {}, part_of(piece.source), premultiplied(colour)});
            trait_values_.push_back({pose.traits.x, pose.traits.y, pose.traits.z, colour.alpha});
            const Vec2 middle = pose.move(area.centre());
            const Vec2 half = Vec2{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)} * 0.5F;
            bounds = text::united(bounds, Rect{middle.x, middle.y}.grown(half));
        }
        lists_.at(group).upload(canvas.device, sprites_);
        traits_.at(group).upload(canvas.device, trait_values_);
    }
    const bool has_pictures = std::ranges::any_of(pieces_, &Piece::is_picture);
    const std::array atlases{&reliefs_.field(canvas.device),
                             has_pictures ? &colours_.field(canvas.device) : &masks_.field(canvas.device),
                             &masks_.field(canvas.device)};
    const std::array layers{&canvas.layer(4), &canvas.layer(4), &canvas.layer(4)};
    for (int layer = 0; layer < 3; ++layer) {
        for (std::size_t group = 0; group < 2; ++group) {
            const Instances& list = lists_.at(group);
            canvas.device.scatter(*layers.at(layer),
                                  solids::Cutout{list[0], list[1], list[2], list[3], traits_.at(group)[0], layer},
                                  list.marks(group == 0 ? Blend::add : Blend::over, atlases.at(layer)));
        }
    }
    return {*layers[0], *layers[1], *layers[2], bounds};
}

Placement baking_cells(const Canvas& canvas, Rect area) {
    const Rect all = canvas.text.ink;
    const float per_unit = std::min(std::sqrt(most_baked / std::max(all.width * all.height, 1e-6F)),
                                    longest_side / std::max({all.width, all.height, 1e-3F}));
    const float side = std::max(canvas.pixel(), 1.0F / per_unit);
    const Vec2 first{std::floor(area.x / side) - 1.0F, std::floor(area.y / side) - 1.0F};
    const Vec2 count{std::ceil(area.right() / side) + 1.0F - first.x, std::ceil(area.bottom() / side) + 1.0F - first.y};
    return {{static_cast<int>(count.x), static_cast<int>(count.y)},
            Rect{first.x, first.y, count.x, count.y}.scaled({side, side})};
}

std::optional<Picture> picture_of(const Canvas& canvas, int first, int end, Placement cells, Colour usual) {
    const Text& text = canvas.text;
    const std::span glyphs = std::span(text.glyphs).subspan(first, end - first);
    if (std::ranges::none_of(
            glyphs, [](const Glyph& glyph) { return glyph.shape->clusters[glyph.cluster].colour.has_value(); }))
        return {};
    Picture painted = Picture::blank(cells.size);
    text.colour(canvas.cpu.device, cells).read(painted.rgba);
    Picture picture{cells.size, nearest_colours(painted, text.draw(cells))};
    const std::array<float, 4> rest{usual.red, usual.green, usual.blue, 1.0F};
    for (std::size_t at = 0; at < picture.rgba.size(); ++at) {
        const float clear = 255.0F - static_cast<float>(picture.rgba[at | 3U]);
        picture.rgba[at] = static_cast<std::uint8_t>(
            std::min(static_cast<float>(picture.rgba[at]) + clear * rest.at(at % 4) + 0.5F, 255.0F));
    }
    return picture;
}

Vec2 normal_at(std::span<const float> heights, Size size, int x, int y) {
    const auto at = [&](int across, int down) {
        return heights[std::clamp(down, 0, size.height - 1) * size.width + std::clamp(across, 0, size.width - 1)];
    };
    const Vec2 slope = Vec2{at(x - 1, y) - at(x + 1, y), at(x, y - 1) - at(x, y + 1)} * 0.5F;
    return slope / std::sqrt(1.0F + dot(slope, slope));
}

}  // namespace wm
