// Cuts the bevelled letters into shards.
#include "effects/shatter/shatter.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/inflation/inflation.hpp"
#include "effects/toolkit/masks.hpp"

namespace wm::shatter {
namespace {

constexpr float most_shards = 900.0F;

// A crack through glass is a tilted mirror, which shows as a ribbon beside it. Stone has only a line.
float crack_light(const Polygon& cell, Vec2 place, float widest, float pixel, std::uint32_t key, float& least_gap) {
    float light = 0.0F;
    least_gap = HUGE_VALF;
    for (std::uint32_t edge = 0; edge < cell.size(); ++edge) {
        const Vec2 along = cell[(edge + 1) % cell.size()] - cell[edge];
        const float span = length(along) + 1e-9F;
        const float gap = dot(place - cell[edge], {-along.y, along.x}) / span;
        least_gap = std::min(least_gap, gap);
        if (gap > widest + 2.0F * pixel) continue;
        const std::uint32_t random = scramble(key + edge);
        const float share = std::clamp(dot(place - cell[edge], along) / (span * span), 0.0F, 1.0F);
        const float width =
            widest * std::pow(unit_interval(random), 2.2F) * ((random & 1U) != 0 ? share : 1.0F - 0.7F * share);
        const float ribbon =
            std::clamp((width - gap) / pixel, 0.0F, 1.0F) *
            (0.45F + 0.4F * std::sin(9.0F * share + 5.0F * gap / widest + static_cast<float>(random % 7)));
        light =
            std::max({light, ribbon,
                      std::clamp(1.1F - gap / pixel, 0.0F, 1.0F) * (0.35F + 0.65F * unit_interval(scramble(random)))});
    }
    return light;
}

}  // namespace

ShardSet Shatter::bake(const Canvas& c, Colour colour) const {
    const Surroundings& round = surveyor.of(c);
    const Placement all = baking_cells(c, c.text.ink);
    const float pixel = 1.0F / all.cells_per_unit().y;
    const auto glyphs = static_cast<int>(c.text.glyphs.size());
    const Coverage coverage = coverage_of(c.text, 0, glyphs, all);
    const std::optional<Picture> own = picture_of(c, 0, glyphs, all, colour);

    const float bevel =
        std::min(0.27F * round.stroke, material == Substance::glass ? 0.046F : 0.022F) * round.height / pixel + 0.5F;
    std::vector<float> heights =
        softened(signed_distances(coverage), all.size, std::clamp(static_cast<int>(bevel / 3.5F), 1, 4));
    for (float& height : heights) {
        const float rise = std::min(height / bevel, 1.0F);
        height = bevel * rise * (1.7F - 0.7F * rise) * 0.8F;
    }
    if (material == Substance::stone) {
        ScratchPool pool;
        std::vector<float> rough(heights.size());
        Workspace{c.cpu.device, pool}
            .shade(all, RoughStone{1.0F / round.height, c.key(1)}, Format::float32)
            .read(rough);
        for (std::size_t at = 0; at < heights.size(); ++at) heights[at] += rough[at] * round.height / pixel;
    }

    const Rect sheet = all.area;
    const float finest =
        shard_size * std::max(0.05F * round.height, std::sqrt(sheet.width * sheet.height / most_shards) / 5.0F);
    ShardSet made;
    std::vector<Texel> texels;
    for (const Polygon& cell : fracture(sheet, c.text.ink.centre(), finest, c.key(c.text.letters_hash))) {
        const CellRange range = all.cells_under(bounds_of(cell).grown(1.5F * pixel));
        if (range.empty()) continue;
        const Placement cells = all.part(range);
        const std::uint32_t random = hash(c.seed, 2, 0, static_cast<std::uint32_t>(made.shards.size()));
        Picture picture = Picture::blank(own ? cells.size : Size{});
        texels.assign(cells.size.area(), {});
        Vec2 sum;
        float count = 0.0F;
        for (int at = 0; at < std::ssize(texels); ++at) {
            const Size index{range.left + at % cells.size.width, range.top + at / cells.size.width};
            const std::size_t source = Size{all.size.width, index.height}.area() + index.width;
            if (coverage.pixels[source] == 0) continue;
            const Vec2 place = sheet.corner() + (index.extent() + Vec2{0.5F, 0.5F}) * pixel;
            float gap = 0.0F;
            const float crack = crack_light(cell, place, material == Substance::glass ? 0.05F * round.height : 0.0F,
                                            pixel, random, gap);
            if (gap < -pixel) continue;
            const float share = (gap > pixel ? 1.0F : share_in(cell, place, pixel)) *
                                static_cast<float>(coverage.pixels[source]) / 255.0F;
            texels[at] = {normal_at(heights, all.size, index.width, index.height), crack, share};
            if (own) std::copy_n(&own->rgba[4 * source], 4, &picture.rgba[4 * static_cast<std::size_t>(at)]);
            sum = sum + place * share;
            count += share;
        }
        if (count <= 0.0F) continue;
        const Vec2 centre = sum / count;
        const auto glyph = std::ranges::min_element(
            c.text.glyphs, {}, [&](const Glyph& one) { return length(one.ink.centre() - centre); });
        made.cutouts.add(cells, texels, own ? &picture : nullptr);
        made.shards.push_back(
            {centre, std::sqrt(count) * pixel, static_cast<int>(glyph - c.text.glyphs.begin()), random});
    }
    return made;
}

}  // namespace wm::shatter
