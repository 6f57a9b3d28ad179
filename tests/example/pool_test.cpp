// The laws of the manual's worked example.
#include <algorithm>

#include "support/rig.hpp"

namespace wm {
namespace {

// How far to the right of the middle the water stands highest, some seconds after a click there.
double crest_after(double seconds, double wave_speed) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("pool", {"ONE"}, {{"wave_speed", wave_speed}}));
    bench.tick({}, std::array{Happening(Click{{0.5F, 0.5F}})});
    bench.run(seconds);

    const Field& water = *bench.effect().state().fields[0];
    const auto [width, height] = water.size();
    const std::vector<float> values = values_of(water);
    const auto height_at = [&, row = height / 2 * width](int x) {
        return values[2 * static_cast<std::size_t>(row + x)];
    };
    int crest = width / 2;
    for (int x = crest; x < width; ++x) crest = height_at(x) > height_at(crest) ? x : crest;
    return (crest - width / 2.0) / height;
}

// The quicker takes several steps in a tick.
TEST(Pool, ARingSpreadsAtTheWaveSpeed) {
    for (const double speed : {0.2, 0.8}) {
        const double travelled = crest_after(0.6 / speed, speed) - crest_after(0.2 / speed, speed);
        EXPECT_NEAR(travelled, 0.4, 0.015) << speed;
    }
}

}  // namespace
}  // namespace wm
