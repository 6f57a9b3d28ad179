// Sums, maxima and probes.
#include <cmath>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

class Reduce : public OnEachDevice {};
WM_ON_EACH_DEVICE(Reduce);

TEST_P(Reduce, SumsAndMaximaTakeEachCellOnce) {
    // Whole numbers, so that any order of adding is exact, and negative, so that padding with zeros would show.
    const Formula value = [](int x, int y, int c) { return -1.0 - std::round(100.0 * speckle(x, y, c)); };
    for (const Size size : {Size{1, 1}, {600, 70}, {17, 33}, {1001, 3}, {8, 8}, {2, 65}}) {
        for (const FieldSpec& spec : every_form(size)) {
            if (spec.format == Format::unorm8) continue;
            // A different corner is the largest in each channel.
            const Formula peaked = [&](int x, int y, int c) {
                return x == (c % 2) * (size.width - 1) && y == (c / 2) * (size.height - 1) ? -0.5 : value(x, y, c);
            };
            const Formula total = [&](int, int, int c) {
                double sum = 0.0;
                for (int cell = 0; cell < size.width * size.height; ++cell) {
                    sum += peaked(cell % size.width, cell / size.width, c);
                }
                return sum;
            };
            const Field source = field_of(device(), spec, peaked);
            Field sum(device(), {{1, 1}, spec.channels});
            Field maximum(device(), sum.spec());
            device().reduce(sum, source, Reduction::sum);
            device().reduce(maximum, source, Reduction::maximum);
            EXPECT_TRUE(holds(sum, total));
            EXPECT_TRUE(holds(maximum, constant({-0.5F, -0.5F, -0.5F, -0.5F})));
        }
    }
}

TEST_P(Reduce, AProbeIsBilinear) {
    for (const Size size : odd_sizes) {
        const Field source = field_of(device(), {size, 3}, speckle);
        Field result(device(), {{1, 1}, 3});
        for (const Vec2 at : {Vec2{0.5F, 0.5F}, {0.31F, 0.77F}, {0.0F, 1.0F}, {-2.0F, 3.0F}}) {
            device().reduce(result, source, Reduction::probe, at * size.extent());
            result.prefetch();
            const Formula probed = [&](int, int, int c) {
                return bilinear(speckle, size, 1.0 * at.x * size.width, 1.0 * at.y * size.height, c);
            };
            EXPECT_TRUE(holds(result, probed, 1e-4));
        }
    }
}

TEST_P(Reduce, SeesAllOfATransientLayer) {
    Field layer(device(), {{50, 200}, 4, Format::float16, Lifetime::transient});
    Field sum(device(), {{1, 1}, 4});
    device().shade(layer, Fill{{1.0F, 2.0F, 0.0F, -0.5F}});
    device().reduce(sum, layer, Reduction::sum);
    EXPECT_TRUE(holds(sum, constant({10'000.0F, 20'000.0F, 0.0F, -5'000.0F})));
}

TEST_P(Reduce, ASumOfAMillionFractionsKeepsSixDigits) {
    // One running float32 total would be a hundredth out.
    Field tenths(device(), {{1000, 1000}});
    Field sum(device(), {{1, 1}});
    device().clear(tenths, {0.1F});
    device().reduce(sum, tenths, Reduction::sum);
    EXPECT_TRUE(holds(sum, constant({100'000.0F}), 0.5));
}

TEST_P(Reduce, SeesThePassesBeforeItAndFeedsThoseAfter) {
    Field source = field_of(device(), {awkward, 4}, constant({9.0F, 9.0F, 9.0F, 9.0F}));
    Field maximum(device(), {{1, 1}, 4});
    Field spread(device(), source.spec());
    device().shade(source, PlaceOfCell{});
    device().reduce(maximum, source, Reduction::maximum);
    device().clear(source);
    device().shade(spread, TakeFour{maximum});
    const Vec2 last = awkward.extent() - Vec2{1.0F, 1.0F};
    const Vec2 last_uv = (last + Vec2{0.5F, 0.5F}) / awkward.extent();
    EXPECT_TRUE(holds(spread, constant({last.x, last.y, last_uv.x, last_uv.y}), 1e-5));
}

}  // namespace
}  // namespace wm
