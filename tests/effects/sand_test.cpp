// Sand is conserved, and rests at its angle of repose.
#include "effects/sand/sand.hpp"

#include <numeric>

#include "support/rig.hpp"

namespace wm::sand {
namespace {

TEST(Heaps, AColumnSlumpsIntoAConeAtTheAngleOfReposeAndLosesNothing) {
    std::vector<float> heights(201);
    heights[100] = 1000.0F;
    slide(heights, 1.0F, 20'000);
    EXPECT_NEAR(std::accumulate(heights.begin(), heights.end(), 0.0), 1000.0, 0.05);
    EXPECT_NEAR(heights[100], std::sqrt(1000.0F * repose), repose) << "to within one column's step";
    for (int column = 102; column < 138; ++column)
        EXPECT_NEAR(std::atan(heights[column - 1] - heights[column]) * 57.2958F, 32.0F, 0.1F);
}

TEST(Heaps, WhatThePointerFreesIsOnTheGroundOrHasBlownAway) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("sand", {"I"}, {{"detail", "low"}}));
    const Sand& sand = bench.effect<Sand>();
    bench.run(2.3);
    bench.run(0.6, Vec2{0.49F * landscape.aspect(), 0.5F});
    bench.run(0.5);
    const double heaped = std::accumulate(sand.heaps.begin(), sand.heaps.end(), 0.0);
    bench.look([&](const Moment& moment) {
        const double area = heaped / placement_of(sand.surveyor.of(moment).map).cells_per_unit().x;
        EXPECT_GT(area, 0.1 * sand.tally.freed);
        EXPECT_NEAR((area + sand.tally.blown) / sand.tally.freed, 1.0, 1e-3);
    });
    bench.run(4.0);
    EXPECT_EQ(*bench.readings()["worn"].as<double>(), 0.0) << "the stone has come back";
}

}  // namespace
}  // namespace wm::sand
