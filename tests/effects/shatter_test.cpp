// The shards tile the sheet that they come from.
#include <gtest/gtest.h>

#include "effects/shatter/fracture.hpp"

namespace wm::shatter {
namespace {

constexpr Rect sheet{0.1F, 0.3F, 1.5F, 0.4F};
constexpr Vec2 impact{0.7F, 0.45F};

TEST(Fracture, EveryPixelIsSharedOutExactlyOnce) {
    constexpr float side = 0.01F;
    const Placement pixels{{150, 40}, sheet};
    for (const std::uint32_t key : {1U, 2U}) {
        std::vector<float> sums(pixels.size.area());
        for (const Polygon& cell : fracture(sheet, impact, 0.02F, key)) {
            const CellRange under = pixels.cells_under(bounds_of(cell).grown(side));
            for (int y = under.top; y < under.bottom; ++y) {
                for (int x = under.left; x < under.right; ++x)
                    sums[y * 150 + x] += share_in(cell, pixels.part({x, y, x + 1, y + 1}).area.centre(), side);
            }
        }
        EXPECT_NEAR(std::ranges::min(sums), 1.0F, 2e-3F);
        EXPECT_NEAR(std::ranges::max(sums), 1.0F, 2e-3F);
    }
}

TEST(Fracture, ShardsAreFinestAtTheImpact) {
    std::array<float, 2> areas{};
    std::array<float, 2> counts{};
    for (const Polygon& cell : fracture(sheet, impact, 0.02F, 3)) {
        const std::size_t zone = length(bounds_of(cell).centre() - impact) < 0.15F ? 0 : 1;
        areas.at(zone) += area_of(cell);
        counts.at(zone) += 1.0F;
    }
    EXPECT_NEAR(areas[0] + areas[1], sheet.width * sheet.height, 1e-5F);
    EXPECT_GT(areas[1] / counts[1], 3.0F * areas[0] / counts[0]);
}

}  // namespace
}  // namespace wm::shatter
