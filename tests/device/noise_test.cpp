// Hashes, random numbers and noise.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

constexpr Size grid{200, 150};
constexpr std::uint32_t key = hash(1, 2);
constexpr double period = 204.8;

// Over the grid's cells.
double mean_of(const std::function<double(int x, int y)>& value) {
    double sum = 0.0;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) sum += value(x, y);
    }
    return sum / static_cast<double>(grid.area());
}

double largest_magnitude(const Formula& values) {
    double largest = 0.0;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) largest = std::max(largest, std::abs(values(x, y, 0)));
    }
    return largest;
}

class Noise : public OnEachDevice {
  protected:
    // About 50 by 40 units round the origin. Every place is exact in float32, and so is a shift by a power of two.
    static Field places(double right = 0.0, double down = 0.0, double scale = 1.0) {
        return field_of(device(), {grid, 2}, [=](int x, int y, int channel) {
            return scale * (channel == 0 ? (x - 100) * 67.0 / 256.0 + right : (y - 75) * 71.0 / 256.0 + down);
        });
    }

    static Field simplex(const Field& at, std::uint32_t with_key = key) {
        Field noise(device(), {grid, 3});
        device().shade(noise, SimplexAt{at, with_key});
        return noise;
    }
};
WM_ON_EACH_DEVICE(Noise);

TEST_P(Noise, HashedIsTheCoresScramble) {
    for (const std::uint32_t each_key : {0U, key, 0xFFFFFF00U}) {
        Field halves(device(), {grid, 4});
        device().shade(halves, Hashes{each_key});
        EXPECT_TRUE(holds(halves, [=](int x, int y, int channel) {
            const std::uint32_t stride = channel < 2 ? grid.width : 0x9E3779B1U;
            return (scramble(x + y * stride + each_key) >> (16 * (channel % 2))) & 0xFFFFU;
        }));
    }
}

TEST_P(Noise, RandomNumbersAreTheHashsOwnBits) {
    Field one(device(), {grid, 1});
    Field two(device(), {grid, 2});
    Field four(device(), {grid, 4});
    device().shade({&one, &two, &four}, DrawRandom{key});
    const auto word = [](int x, int y) { return scramble(y * grid.width + x + key); };
    EXPECT_TRUE(holds(one, [=](int x, int y, int) { return unit_interval(word(x, y)); }));
    EXPECT_TRUE(holds(two, [=](int x, int y, int c) { return ((word(x, y) >> (16 * c)) & 0xFFFFU) / 65536.0; }));
    EXPECT_TRUE(holds(four, [=](int x, int y, int c) { return (((word(x, y) >> (8 * c)) & 0xFFU) + 0.5) / 256.0; }));
}

TEST_P(Noise, SimplexUsesMostOfItsRangeAndIsCentredOnZero) {
    const Formula noise = contents(simplex(places(0.0, 0.0, 3.9)));
    EXPECT_THAT(largest_magnitude(noise), testing::AllOf(testing::Gt(0.8), testing::Le(1.0)));
    // Samples a unit apart are nearly independent, so the mean of 30,000 strays by 0.006 at the most, as one sigma.
    EXPECT_NEAR(mean_of([&](int x, int y) { return noise(x, y, 0); }), 0.0, 0.02);
}

TEST_P(Noise, SimplexsGradientIsItsSlopeEvenAcrossTheLatticesEdges) {
    constexpr double step = 1.0 / 256.0;
    const Formula noise = contents(simplex(places()));
    for (const int axis : {0, 1}) {
        const double right = axis == 0 ? step : 0.0;
        const Formula ahead = contents(simplex(places(right, step - right)));
        const Formula behind = contents(simplex(places(-right, right - step)));
        const Formula error = [&](int x, int y, int) {
            return noise(x, y, 1 + axis) - (ahead(x, y, 0) - behind(x, y, 0)) / (2.0 * step);
        };
        // Slopes reach 5. The difference is out by step^2 / 6 of a third derivative that reaches 300, and by rounding.
        EXPECT_LT(largest_magnitude(error), 3e-3) << "along axis " << axis;
    }
}

TEST_P(Noise, SimplexRepeatsAtItsPeriodAndNotAtHalfOfIt) {
    const Formula noise = contents(simplex(places()));
    const auto change = [&](double right, double down) {
        const Formula moved = contents(simplex(places(right, down)));
        return largest_magnitude([&](int x, int y, int) { return moved(x, y, 0) - noise(x, y, 0); });
    };
    for (const Vec2 laps : {Vec2{1.0F, 0.0F}, {0.0F, 1.0F}, {-1.0F, 1.0F}}) {
        // A place is rounded by 2e-5 on each axis out there.
        EXPECT_LT(change(laps.x * period, laps.y * period), 3e-4);
        EXPECT_GT(change(laps.x * period / 2.0, laps.y * period / 2.0), 0.5);
    }
}

TEST_P(Noise, SimplexWithAnotherKeyIsUnrelated) {
    const Field at = places(0.0, 0.0, 3.9);
    const Formula a = contents(simplex(at, hash(1, 2)));
    const Formula b = contents(simplex(at, hash(1, 3)));
    const double power = mean_of([&](int x, int y) { return a(x, y, 0) * a(x, y, 0); });
    EXPECT_NEAR(mean_of([&](int x, int y) { return a(x, y, 0) * b(x, y, 0); }) / power, 0.0, 0.03);
}

TEST_P(Noise, EachOctaveIsTwiceAsFineAndHalfAsStrong) {
    Field fractal(device(), {grid});
    device().shade(fractal, FractalAt{places(), 3, key});
    const Formula first = contents(simplex(places()));
    const Formula second = contents(simplex(places(0.0, 0.0, 2.0), key + 0x632BE5ABU));
    const Formula third = contents(simplex(places(0.0, 0.0, 4.0), key + 2U * 0x632BE5ABU));
    const Formula sum = [&](int x, int y, int) {
        return first(x, y, 0) / 2 + second(x, y, 0) / 4 + third(x, y, 0) / 8;
    };
    EXPECT_TRUE(holds(fractal, sum, 1e-5));
}

TEST(NoiseOnBothDevices, IsTheSamePattern) {
    const auto noise_on = [](DeviceKind kind) {
        Device& device = test_device(kind);
        const Field at =
            field_of(device, {grid, 2}, [](int x, int y, int c) { return 0.173 * (c == 0 ? x : y) - 9.0; });
        Field noise(device, {grid, 3});
        device.shade(noise, SimplexAt{at, key});
        return noise;
    };
    EXPECT_TRUE(holds(noise_on(DeviceKind::gl), contents(noise_on(DeviceKind::cpu)), 2e-4));
}

}  // namespace
}  // namespace wm
