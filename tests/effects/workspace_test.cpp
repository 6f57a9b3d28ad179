// The toolkit's scratch fields and its glow.
#include "support/rig.hpp"

namespace wm {
namespace {

class Workspaces : public OnEachDevice {
  protected:
    Workspace work() { return {device(), pool_}; }

  private:
    ScratchPool pool_;
};
WM_ON_EACH_DEVICE(Workspaces);

TEST_P(Workspaces, EachHaloOfAGlowKeepsItsShareOfTheLightAndHasItsWidth) {
    constexpr int side = 120;
    constexpr int middle = side / 2;
    constexpr float sigma = 1.2F;
    constexpr float amount = 4000.0F;  // so that the faint light that is dropped does not count
    for (const int channels : {1, 2, 3, 4}) {
        for (const auto& [tight, wide, sigmas] : {std::tuple{0.5F, 0.0F, 1.0}, std::tuple{0.0F, 0.5F, 8.0}}) {
            Field& light = work().scratch({{side, side}, {0, 0, 1, 1}}, channels);
            std::vector<float> values(light.spec().value_count());
            values[channels * (middle * side + middle + 1) - 1] = amount;
            light.write(values);

            values = values_of(work().glow(light, sigma, tight, wide));
            double total = 0.0;
            double squares = 0.0;
            for (int cell = 0; cell < side * side; ++cell) {
                const double value = values[channels * (cell + 1) - 1];
                total += value;
                squares += value * std::pow(cell % side - middle, 2);
            }
            EXPECT_NEAR(total / amount, 0.5, 0.01);
            EXPECT_NEAR(std::sqrt(squares / total) / sigma / sigmas, 1.0, 0.06);
            EXPECT_EQ(values[channels - 1], 0.0F);
        }
    }
}

TEST_P(Workspaces, AFieldIsHandedOutAgainOnlyAfterARelease) {
    const Placement placement{{8, 8}, {0, 0, 1, 1}};
    const Storage* first = work().scratch(placement, 1).storage();
    EXPECT_NE(work().scratch(placement, 1).storage(), first);
    work().pool.release();
    const Field kept = std::move(work().scratch(placement, 1));
    EXPECT_EQ(kept.storage(), first);
    work().pool.release();
    EXPECT_NE(work().scratch(placement, 1).storage(), first);
}

TEST_P(Workspaces, AFieldThatIsNoLongerTakenIsFreed) {
    const Placement small{{8, 8}, {0, 0, 1, 1}};
    const Field& large = work().scratch({{512, 512}, {0, 0, 1, 1}}, 1);
    const Storage* const used = work().scratch(small, 1).storage();
    for (int round = 0; round < 1000; ++round) {
        work().pool.release();
        ASSERT_EQ(work().scratch(small, 1).storage(), used);
    }
    EXPECT_FALSE(large);
}

}  // namespace
}  // namespace wm
