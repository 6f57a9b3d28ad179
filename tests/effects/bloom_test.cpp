// The toolkit's bloom.
#include "effects/toolkit/bloom.hpp"

#include "support/rig.hpp"

namespace wm {
namespace {

class Halos : public OnEachDevice {};
WM_ON_EACH_DEVICE(Halos);

TEST_P(Halos, EachKeepsItsShareOfTheLightAndHasItsWidth) {
    constexpr float sigma = 0.01F;
    constexpr float amount = 4000.0F;  // so that the faint light that is dropped does not count
    for (const int channels : {1, 2, 3, 4}) {
        for (const auto& [tight, wide, sigmas] : {std::tuple{0.5F, 0.0F, 1.0}, std::tuple{0.0F, 0.5F, 8.0}}) {
            Bloom bloom;
            Field& light = bloom.open(device(), {720, 720}, channels, sigma);
            const int side = light.size().width;
            const int middle = side / 2;
            std::vector<float> values(light.spec().value_count());
            values[channels * (middle * side + middle + 1) - 1] = amount;
            light.write(values);

            values = values_of(bloom.spread(tight, wide));
            double total = 0.0;
            double squares = 0.0;
            for (int cell = 0; cell < side * side; ++cell) {
                const double value = values[channels * (cell + 1) - 1];
                total += value;
                squares += value * std::pow(cell % side - middle, 2);
            }
            EXPECT_NEAR(total / amount, 0.5, 0.01);
            EXPECT_NEAR(std::sqrt(squares / total) / (sigma * side) / sigmas, 1.0, 0.06);
            EXPECT_EQ(values[channels - 1], 0.0F);
        }
    }
}

}  // namespace
}  // namespace wm
