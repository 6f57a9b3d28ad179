// Inflates a letter, and puckers it along its seam. Lengths are in cells.
#include "effects/balloon/balloon.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/inflation/inflation.hpp"

namespace wm::balloon {
namespace {

// Foil cannot stretch, so it gathers into creases that run in from the seam, and most of all where that curves.
void crease(const TextPart& shape, float height, float strength, std::uint32_t key, std::vector<float>& heights) {
    const auto chance = [&] { return unit_interval(key = scramble(key + 0x9E3779B9U)); };
    for (const Stroke& seam : outlines(shape, 0.0F)) {
        for (float along = 0.0F; along < seam.length();) {
            const auto way_at = [&](float by) {
                return unit(seam.point_at(along + (by + 0.02F) * height).at -
                            seam.point_at(along + (by - 0.02F) * height).at);
            };
            const float bend = std::min(length(way_at(0.05F) - way_at(-0.05F)), 1.0F);
            const float size = 0.036F + 0.03F * bend + (0.14F + 0.12F * bend) * std::pow(chance(), 6.0F - 3.5F * bend);
            const Vec2 root = seam.point_at(along).at;
            const Vec2 inward = unit(turned_right(way_at(0.0F)) + way_at(0.0F) * (0.9F * chance() - 0.45F));
            const float width = height * (0.008F + 0.17F * size);
            const float slope = strength * (0.1F + 0.38F * chance()) * (chance() < 0.3F ? -0.7F : 1.0F);
            each_cell_near(root, root + inward * (size * height), width, shape.cells,
                           [&](std::size_t at, Vec2 offset, float share) {
                               const float taper = std::min(0.3F + 4.0F * share, 1.0F) * (1.0F - share);
                               const float within =
                                   std::max(1.0F - length(offset) / (width * (1.0F - 0.6F * share)), 0.0F);
                               heights[at] -= slope * width * taper * within * (0.15F + 0.85F * within);
                           });
            along += std::max(height * (0.008F + (0.036F - 0.02F * bend) * chance()), 2.0F);
        }
    }
}

}  // namespace

std::vector<Texel> foil_of(const Coverage& coverage, float height, float swell, float creases, std::uint32_t key) {
    const Size size = coverage.size;
    std::vector<float> depths = signed_distances(coverage);
    // The foil swells only part of the way across a gap, so that letters' holes stay open and dots stay apart.
    const std::vector<float> smooth = softened(depths, size, 1);
    Coverage middles{size, std::vector<std::uint8_t>(depths.size())};
    for (int y = 3; y + 3 < size.height; ++y) {
        for (int x = 3, at = y * size.width + x; x + 3 < size.width; ++x, ++at)
            middles.pixels[at] = depths[at] < -0.5F && length(normal_at(smooth, size, x, y)) < 0.36F ? 255 : 0;
    }
    const std::vector<float> to_middle = signed_distances(middles);
    for (std::size_t at = 0; at < depths.size(); ++at)
        depths[at] += std::clamp(0.5F * (-to_middle[at] - std::min(depths[at], 0.0F)), 0.0F, swell);
    if (swell > 0.0F) depths = softened(std::move(depths), size, std::max(static_cast<int>(0.33F * swell), 1));

    const float flange = std::min(0.009F * height, 0.3F * swell);
    TextPart shape{.cells = {size, rect_of(all_of(size))}, .depths = depths, .glyphs = std::vector<int>(depths.size())};
    for (float& depth : shape.depths) depth -= flange;
    std::vector<float> heights = inflated(shape.depths, size);
    for (float& u : heights) u = 1.36F * std::sqrt(std::max(u, 0.0F));
    if (height > 30.0F) crease(shape, height, creases * std::min(swell / (0.03F * height), 1.0F), key, heights);

    std::vector<float> inside(depths.size());
    for (std::size_t at = 0; at < depths.size(); ++at)
        inside[at] = std::clamp(depths[at] + 0.5F, static_cast<float>(coverage.pixels[at]) / 255.0F, 1.0F);
    // The side of a balloon mirrors more foil where other foil lies just beyond its edge.
    std::vector<float> facing(depths.size());
    for (int at = 0; at < std::ssize(facing); ++at) {
        if (inside[at] == 0.0F || depths[at] > 0.08F * height) continue;
        const Size cell{at % size.width, at / size.width};
        const Vec2 outward = unit(normal_at(depths, size, cell.width, cell.height));
        for (const float reach : {0.03F, 0.08F, 0.15F, 0.23F}) {
            const Vec2 seen = cell.extent() + outward * (depths[at] + reach * height);
            if (std::min({seen.x, seen.y, size.extent().x - seen.x, size.extent().y - seen.y}) <= 0.0F) break;
            facing[at] = std::max(facing[at], inside[static_cast<int>(seen.y) * size.width + static_cast<int>(seen.x)]);
        }
    }
    facing = softened(std::move(facing), size, 2);
    std::vector<Texel> texels(depths.size());
    for (int at = 0; at < std::ssize(texels); ++at) {
        if (inside[at] > 0.0F)
            texels[at] = {normal_at(heights, size, at % size.width, at / size.width), facing[at], inside[at]};
    }
    return texels;
}

}  // namespace wm::balloon
