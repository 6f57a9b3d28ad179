// The shape of ice crystals, and the laws of melting and freezing.
#include "effects/frost/frost.hpp"

#include <numeric>

#include "support/rig.hpp"

namespace wm::frost {
namespace {

TEST(Crystals, WithNoCurlEveryPartLiesOnItsStemsHexagonalLattice) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("frost", {"l"}, {{"curl", 0}, {"detail", "low"}}));
    bench.look([&](const Moment& moment) {
        const std::vector<Needle>& needles = bench.effect<Frost>().grown(moment).crystals.far;
        const auto angle_of = [](const Needle& one) {
            return std::atan2(one.head.y - one.tail.y, one.head.x - one.tail.x);
        };
        const auto are_aligned = [](float first, float second) {
            return std::abs(std::sin(3.0F * (first - second))) < 0.01F;
        };
        std::vector<float> stems;
        std::array<int, 3> counts{};
        for (const Needle& needle : needles) {
            const float angle = angle_of(needle);
            const bool is_known = std::ranges::any_of(stems, [&](float stem) { return are_aligned(stem, angle); });
            ++counts.at(static_cast<std::size_t>(needle.generation));
            if (needle.generation == 0.0F && !is_known) stems.push_back(angle);
            ASSERT_TRUE(is_known || needle.generation == 0.0F);
        }
        EXPECT_LT(stems.size(), 30U) << "or any angle would pass";
        EXPECT_GT(std::ranges::min(counts), 100);
    });
}

class Thaw : public OnEachDevice {
  protected:
    std::vector<float> after(int ticks, const std::vector<float>& row, const Warming& warming) {
        Buffer heat(&owner);
        Surroundings::fit(work, heat, {{static_cast<int>(row.size()), 1}, {0.0F, 0.0F, 1.0F, 1.0F}}, 1);
        heat.write(row);
        heat.update(Conducted{heat, warming}, ticks);
        return values_of(heat);
    }

    ScratchPool pool;
    Workspace work{device(), pool};
    PartOwner owner;
};
WM_ON_EACH_DEVICE(Thaw);

TEST_P(Thaw, HeatBelowTheMeltingPointSpreadsAsTheRootOfTime) {
    std::vector<float> row(41);
    row[20] = 0.25F;
    row = after(30, row, {.conduction = 0.2F});
    double variance = 0.0;
    for (int at = 0; at < 41; ++at) variance += row[at] * (at - 20) * (at - 20) / 0.25;
    EXPECT_NEAR(variance, 2.0 * 0.2 * 30, 0.4);
}

// Stefan's condition: while frost melts it stays at its melting point, so no heat passes beyond it.
TEST_P(Thaw, MeltingTakesUpHeatAndNoneIsLost) {
    const std::vector<float> row = after(200, {2.2F, 0.3F, 0.3F, 0.3F}, {.conduction = 0.2F});
    EXPECT_NEAR(std::accumulate(row.begin(), row.end(), 0.0F), 3.1F, 1e-4F);
    EXPECT_NEAR(row[0], 1.3F, 1e-3F);
    EXPECT_NEAR(row[1], 1.2F, 1e-3F);
    EXPECT_NEAR(row[2], 0.3F, 1e-5F);
}

TEST_P(Thaw, WaterFreezesAtASteadyRateInTheTimeThatIsAsked) {
    Workbench bench(device(), scene_of("frost", {"l"}, {{"refreeze", 0.5}, {"detail", "low"}}));
    Frost& frost = bench.effect<Frost>();
    device().clear(frost.heat, {1.3F});
    frost.recent.idle = 0.0F;
    const auto melted = [&] { return *bench.readings()["melted"].as<double>(); };
    const double all = melted();
    bench.run(0.25);
    EXPECT_NEAR(melted() / all, 0.5, 0.01);
    bench.run(0.27);
    EXPECT_EQ(melted(), 0.0);
}

}  // namespace
}  // namespace wm::frost
