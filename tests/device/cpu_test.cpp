// What only the cpu device promises: the same bytes however it runs, and no work where there is nothing.
#include <gtest/gtest.h>

#include <algorithm>

#include "device/cells.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/kernels.hpp"
#include "device/random_drawing.hpp"

namespace wm {
namespace {

using namespace device_test;
using Bytes = std::vector<std::uint8_t>;
using enum RandomDrawing::Manner;

// A scheduled one is drawn twice, so that the second meets whatever the first left behind.
Bytes drawn(std::uint32_t seed, RandomDrawing::Manner manner, int threads) {
    const auto device = make_cpu_device(threads);
    RandomDrawing drawing(*device, seed, manner);
    drawing.draw();
    if (manner == scheduled) drawing.draw();
    return drawing.bytes();
}

testing::AssertionResult same(const Bytes& a, const Bytes& b) {
    if (std::ranges::count(a, 0) > 0.9 * a.size()) {
        return testing::AssertionFailure() << "next to nothing was drawn";
    }
    if (a == b) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "byte " << std::ranges::mismatch(a, b).in1 - a.begin() << " of " << a.size()
                                       << " differs";
}

TEST(Cpu, BandsTransientLayersAndSparseTilesChangeNothing) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        EXPECT_TRUE(same(drawn(seed, plain, 1), drawn(seed, scheduled, 1))) << "seed " << seed;
    }
}

TEST(Cpu, AnyNumberOfThreadsGivesTheSameBytes) {
    for (std::uint32_t seed = 100; seed < 105; ++seed) {
        const Bytes alone = drawn(seed, scheduled, 1);
        for (const int threads : {2, 3, 16}) {
            EXPECT_TRUE(same(alone, drawn(seed, scheduled, threads))) << threads << " threads, seed " << seed;
        }
    }
}

TEST(Cpu, SkipsTheTilesWhereSparseInputsAreEmpty) {
    constexpr Size size{1000, 60};
    const auto device = make_cpu_device(1);
    const auto spot_on = [&](Size grid) {
        return field_of(*device, {grid},
                        [=](int x, int y, int) { return x == grid.width / 2 && y == grid.height / 2; });
    };
    Field scattered(*device, {size, 1, Format::float16});
    const Field disc = field_of(*device, {{1, 1}, 4}, constant({500.0F, 30.0F, 3.0F}));
    device->clear(scattered, {1.0F});
    device->clear(scattered);
    device->scatter(scattered, DrawDiscs{disc, disc}, {.grid = {1, 1}});

    Field clip = spot_on({21, 5});
    clip.cover(Rect{458.5F, 20.5F, 84.0F, 20.0F});

    const std::array sources{spot_on(size), spot_on({250, 15}), std::move(scattered), std::move(clip)};
    for (const Field& source : sources) {
        Field visited = field_of(*device, {size}, speckle);
        visited.cover(visited.area());
        device->shade(visited, OneUnlessSkipped{source});
        const Formula found = contents(visited);
        EXPECT_GT(found(500, 30, 0), 1.0);
        const Formula only_nearby = [&](int x, int y, int) {
            return std::abs(x - 500) < 32 && std::abs(y - 30) < 8 ? found(x, y, 0) : 0.0;
        };
        EXPECT_TRUE(holds(visited, only_nearby));
    }
}

}  // namespace
}  // namespace wm
