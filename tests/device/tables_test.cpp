// How a kernel reads a whole field.
#include <cmath>
#include <utility>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

class Tables : public OnEachDevice {};
WM_ON_EACH_DEVICE(Tables);

TEST_P(Tables, ACrossRepeatsTheEdges) {
    for (const Size size : {Size{1, 1}, {17, 33}, {1001, 3}, {32, 2}}) {
        for (const Format format : formats) {
            Field here(device(), {size});
            Field around(device(), {size, 4});
            device().shade({&here, &around}, ReadCross{field_of(device(), {size, 1, format}, speckle)});
            const Formula at = clamped(speckle, size);
            const Formula neighbour = [&](int x, int y, int c) {
                return std::array{at(x - 1, y, 0), at(x + 1, y, 0), at(x, y - 1, 0), at(x, y + 1, 0)}.at(c);
            };
            EXPECT_TRUE(holds(here, speckle, tolerance_of(format)));
            EXPECT_TRUE(holds(around, neighbour, tolerance_of(format)));
        }
    }
}

TEST_P(Tables, NearbyRepeatsTheEdgesAtAnyDistance) {
    for (const Size size : odd_sizes) {
        for (const Format format : formats) {
            const Field table = field_of(device(), {size, 4, format}, speckle);
            const Formula at = clamped(speckle, size);
            for (const auto& step : {std::pair{0, 0}, {2, -1}, {-3, 2}, {20, 40}, {-2000, 0}}) {
                Field target(device(), {size, 4});
                device().shade(target, ReadNearby{table, step.first, step.second});
                const Formula moved = [&](int x, int y, int c) { return at(x + step.first, y + step.second, c); };
                EXPECT_TRUE(holds(target, moved, tolerance_of(format)));
            }
        }
    }
}

TEST_P(Tables, LookupIsBilinearInsideAndClampedOutside) {
    const Formula uv = [](int x, int y, int c) { return 1.5 * speckle(x, y, c) - 0.25; };
    const Field places = field_of(device(), {awkward, 2}, uv);
    for (const Size size : odd_sizes) {
        const Formula looked_up = [&](int x, int y, int c) {
            return bilinear(speckle, size, uv(x, y, 0) * size.width, uv(x, y, 1) * size.height, c);
        };
        for (const Format format : formats) {
            Field four(device(), {awkward, 4});
            Field one(device(), {awkward});
            device().shade(four, ReadLookup{field_of(device(), {size, 4, format}, speckle), places});
            device().shade(one, ReadFirstChannel{field_of(device(), {size, 1, format}, speckle), places});
            const double tolerance = tolerance_of(format) + 2e-7 * size.width;
            EXPECT_TRUE(holds(four, looked_up, tolerance + 1e-5));
            EXPECT_TRUE(holds(one, looked_up, tolerance + 1e-5));
        }
    }
}

TEST_P(Tables, FetchEntryAndExtentGoByIndex) {
    constexpr Size size{9, 5};
    const Formula at = clamped(speckle, size);
    const Field indices =
        field_of(device(), {{15, 11}, 2}, [](int x, int y, int c) { return (c == 0 ? x : y) - 2.25; });
    for (const Format format : formats) {
        const Field table = field_of(device(), {size, 4, format}, speckle);
        Field target(device(), {indices.size(), 4});
        device().shade(target, ReadFetch{table, indices});
        EXPECT_TRUE(holds(
            target, [&](int x, int y, int c) { return at(x - 3, y - 3, c); }, tolerance_of(format)));

        for (const auto& index : {std::pair{4, 3}, {-1, 2}, {50, 50}}) {
            device().shade(target, ReadEntry{table, index.first, index.second});
            const Formula entry = [&](int, int, int c) { return at(index.first, index.second, c); };
            EXPECT_TRUE(holds(target, entry, tolerance_of(format)));
        }

        Field extent(device(), {{2, 2}, 2});
        device().shade(extent, ReadExtent{table});
        EXPECT_TRUE(holds(extent, constant({9.0F, 5.0F})));
    }
}

TEST_P(Tables, ARampGivesTheNearestEntry) {
    constexpr Size size{11, 1};
    // A third of an entry apart, so that none is halfway between two.
    const Field places = field_of(device(), {{49, 1}}, [](int x, int, int) { return (x - 9) / 30.0; });
    const Formula nearest = [=](int x, int, int c) {
        return clamped(speckle, size)(static_cast<int>(std::lround((x - 9) / 3.0)), 0, c);
    };
    for (const Format format : formats) {
        Field target(device(), {places.size(), 4});
        device().shade(target, ReadRamp{field_of(device(), {size, 4, format}, speckle), places});
        EXPECT_TRUE(holds(target, nearest, tolerance_of(format)));
    }
}

}  // namespace
}  // namespace wm
