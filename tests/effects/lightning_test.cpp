// The shapes that breakdown grows, and the heat that a bolt leaves.
#include "effects/lightning/lightning.hpp"

#include <numeric>

#include "support/rig.hpp"

namespace wm::lightning {
namespace {

// The number of links grows as this power of the radius of gyration.
float dimension_at(int power) {
    std::array<float, 2> radii{};
    for (std::uint32_t key = 0; key < 4; ++key) {
        const std::vector<Link> links =
            break_down({{400, 400}, {200, 200}, [](Size) { return 0.0F; }, power, 600}, key);
        for (std::size_t part = 0; part < 2; ++part) {
            const std::span first = std::span(links).first(part == 0 ? 100 : 600);
            Vec2 mean;
            float squares = 0.0F;
            for (const Link& link : first) mean = mean + link.at / static_cast<float>(first.size());
            for (const Link& link : first)
                squares += dot(link.at - mean, link.at - mean) / static_cast<float>(first.size());
            radii.at(part) += std::sqrt(squares);
        }
    }
    return std::log(6.0F) / std::log(radii[1] / radii[0]);
}

// At a power of 0 it is Eden's solid cluster, and as that rises it thins toward a line.
TEST(Breakdown, ItsDimensionFallsFromTwoTowardOneAsThePowerRises) {
    EXPECT_NEAR(dimension_at(0), 2.0F, 0.25F);
    const float usual = dimension_at(6);
    EXPECT_GT(usual, 1.15F);
    EXPECT_LT(usual, 1.7F);
    EXPECT_LT(dimension_at(20), usual - 0.1F);
}

TEST(Breakdown, ABoltRunsUnbrokenFromItsCloudToItsTarget) {
    std::vector<Line> lines;
    const Strike strike{{0.9F, 0.6F}, 0.55F, 7};
    add_bolt(grow_bolt(3), strike, {0.7F, 0.0F}, 0.2F, lines);
    Vec2 reached{0.7F, 0.0F};
    for (const Line& line : lines) {
        if (line.plasma == 0.0F) continue;
        ASSERT_LT(length(line.tail - reached), 1e-5F);
        reached = line.head;
    }
    EXPECT_LT(length(reached - strike.at), 1e-5F);
}

TEST(Breakdown, ScarsStayInTheMetal) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("lightning", {"R"}));
    bench.look([&](const Moment& moment) {
        const Lightning& effect = bench.effect<Lightning>();
        const std::vector<Line>& scars = effect.prepared(moment).letters.scars;
        EXPECT_GT(scars.size(), 300U);
        for (const Line& scar : scars) ASSERT_GT(effect.surveyor.of(moment).depth_at(scar.head), -0.03F);
    });
}

class Scars : public OnEachDevice {};
WM_ON_EACH_DEVICE(Scars);

TEST_P(Scars, CoolByNewtonsLawInTheTimeThatIsAsked) {
    Workbench bench(device(), scene_of("lightning", {"I"}, {{"cooling", 0.5}, {"strikes", 0}, {"detail", "low"}}));
    bench.run(2.1);
    const auto total = [&] {
        const std::vector<float> cells = values_of(bench.effect<Lightning>().heat);
        return std::accumulate(cells.begin(), cells.end(), 0.0);
    };
    const double before = total();
    ASSERT_GT(before, 1.0);
    bench.run(0.5);
    EXPECT_NEAR(total() / before, std::exp(-1.0), 0.002);
}

TEST(Lightning, AClickCallsABoltToItsPlaceButNotThreeInASecond) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("lightning", {"I"}, {{"detail", "low"}}));
    const std::array<InputEvent, 1> click{Click{{0.25F, 0.5F}}};
    for (int tick = 0; tick < 120; ++tick) bench.tick({}, click);
    const Storm& storm = bench.effect<Lightning>().storm;
    EXPECT_EQ(storm.count, 5);
    EXPECT_NEAR(storm.strikes[0].at.x, 0.25F * landscape.aspect(), 1e-5F);
}

}  // namespace
}  // namespace wm::lightning
