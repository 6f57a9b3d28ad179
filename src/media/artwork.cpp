#include "media/artwork.hpp"

#include <array>

#include "media/marks.hpp"
#include "media/resample.hpp"
#include "media/silhouette.hpp"

namespace wm {
namespace {

constexpr float most_pixels = 4096.0F * 4096.0F;  // more would only slow every drawing

Coverage alpha_of(const Picture& picture) {
    Coverage alpha{picture.size, std::vector<std::uint8_t>(picture.size.area())};
    for (std::size_t at = 0; at < alpha.pixels.size(); ++at) alpha.pixels[at] = picture.rgba[4 * at + 3];
    return alpha;
}

Colour mean_of(const Picture& picture) {
    std::array<std::uint64_t, 4> sums{};
    for (std::size_t at = 0; at < picture.rgba.size(); ++at) sums[at % 4] += picture.rgba[at];
    const auto mean = [&](int channel) { return static_cast<float>(sums[channel]) / static_cast<float>(sums[3]); };
    return {mean(0), mean(1), mean(2)};
}

// Resamples the source onto the target's pixels that lie under it, and calls blend(target's pixel, source's) for each.
template <std::size_t channels, typename Source, typename Blend>
void blend_in(const PlacedArtwork& placed, const Source& source, Placement target, std::uint8_t* pixels,
              const Blend& blend) {
    const Vec2 per_unit = source.size.extent() / placed.place.extent();
    const Rect own = Placement{source.size, placed.place}.part(placed.cells).area;
    const CellRange cells = target.cells_under(own.grown(1.0F / std::min(per_unit.x, per_unit.y)));
    if (cells.empty()) return;
    const Rect area = target.part(cells).area;
    const Rect in_source =
        Rect{area.x - placed.place.x, area.y - placed.place.y, area.width, area.height}.scaled(per_unit);
    const Source piece = resample(source, placed.cells, in_source, cells.size());
    for (int y = cells.top, at = 0; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x)
            blend(pixels + channels * (Size{target.size.width, y}.area() + x), piece, channels * at++);
    }
}

}  // namespace

Result<Artwork> Artwork::of_glyph(const Picture& picture) {
    Artwork made;
    made.source = ink_bounds(alpha_of(picture), all_of(picture.size));
    if (made.source.empty()) return bad_input("the image has no shape: it is wholly transparent");
    const Rect area = rect_of(made.source);
    const bool is_huge = area.width * area.height > most_pixels;
    made.picture =
        resample(picture, made.source, area, is_huge ? grid_of(most_pixels, area.extent()) : made.source.size());
    made.silhouette = alpha_of(made.picture);
    made.mean = mean_of(made.picture);
    find_marks(made);
    return made;
}

Result<Artwork> Artwork::of_logo(const Picture& picture) {
    Result<Artwork> made = of_glyph(without_background(picture));
    if (!made && is_opaque(picture)) return bad_input("the image has no shape: it is all one colour");
    return made;
}

void PlacedArtwork::add_to(Coverage& coverage, Rect area, bool is_cut_out) const {
    blend_in<1>(*this, is_cut_out ? artwork->cut_out : artwork->silhouette, {coverage.size, area},
                coverage.pixels.data(),
                [](std::uint8_t* to, const Coverage& from, std::size_t at) { *to = std::max(*to, from.pixels[at]); });
}

void PlacedArtwork::add_to(Picture& picture, Rect area) const {
    blend_in<4>(*this, artwork->picture, {picture.size, area}, picture.rgba.data(),
                [](std::uint8_t* to, const Picture& from, std::size_t at) {
                    const int clear = 255 - from.rgba[at + 3];
                    for (std::size_t channel = 0; channel < 4; ++channel)
                        to[channel] = static_cast<std::uint8_t>(from.rgba[at + channel] + to[channel] * clear / 255);
                });
}

}  // namespace wm
