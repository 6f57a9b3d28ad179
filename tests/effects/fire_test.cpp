// How fuel burns, and the colour of its light.
#include "effects/fire/fire.hpp"

#include "support/rig.hpp"

namespace wm::fire {
namespace {

class Flames : public OnEachDevice {
  protected:
    // The fuel along a row, after this many ticks in still air with no source.
    std::vector<float> burnt(const std::vector<float>& row, int ticks, float decay) {
        const Placement cells{{static_cast<int>(row.size()), 1}, {0.0F, 0.0F, 1.0F, 1.0F}};
        Buffer fuel(&owner);
        Surroundings::fit(work, fuel, cells, fluid_slices);
        std::vector<float> values;
        for (const float amount : row) values.insert(values.end(), fluid_slices, amount);
        fuel.write(values);
        const Burning burning{.seconds = tick_seconds, .height = 1.0F, .per_height = 1.0F, .decay = decay};
        fuel.update(Burnt{fuel, work.zeros(cells, 2), burning, 100.0F, {0.0F, 2.0F}, {0.0F, 2.0F}, 0}, ticks);
        values = values_of(fuel);
        std::vector<float> left;
        for (std::size_t at = 0; at < values.size(); at += fluid_slices) left.push_back(values[at]);
        return left;
    }

    Colour colour_of(float light, Colour flame) {
        const Placement one{{1, 1}, {0.0F, 0.0F, 1.0F, 1.0F}};
        Field& emission = work.scratch(one, 1, Format::float32);
        device().clear(emission, {light});
        const FlameColourOf call{emission, work.zeros(one, 1), work.zeros(one, 4), {.flame = premultiplied(flame)}};
        const float4 seen = value_in(work.shade(one, call, Format::float32));
        return {seen.x, seen.y, seen.z, seen.w};
    }

    ScratchPool pool;
    Workspace work{device(), pool};
    PartOwner owner;
};
WM_ON_EACH_DEVICE(Flames);

// dz/dt = -1.85 z - 0.2, so it is all gone after ln(1 + 1.85 / 0.2) / 1.85 = 1.26 s.
TEST_P(Flames, FuelBurnsAtItsRateAndRunsOut) {
    const double floor = 0.2 / 1.85;
    EXPECT_NEAR(burnt({1.0F}, 30, 1.0F)[0], (1.0 + floor) * std::exp(-1.85 / 2.0) - floor, 0.01);
    EXPECT_GT(burnt({1.0F}, 73, 1.0F)[0], 0.0F);
    EXPECT_EQ(burnt({1.0F}, 77, 1.0F)[0], 0.0F);
}

// At 0.075 letter heights a second, which is 7.5 cells here, from each side.
TEST_P(Flames, TheFrontEatsInwardAtItsOwnSpeed) {
    std::vector<float> row(80);
    std::fill(row.begin() + 10, row.end() - 10, 1.0F);
    const std::vector<float> left = burnt(row, 120, 0.0F);
    EXPECT_NEAR(std::ranges::count_if(left, [](float fuel) { return fuel > 0.5F; }), 60 - 2 * 15, 2);
}

TEST_P(Flames, StrongerLightIsBrighterAndPalerAndHidesNoMoreThanItMust) {
    for (const Colour flame : {rgb(0xFF7218), rgb(0x1F6BFF), rgb(0x4DFF3A)}) {
        Colour last{0.0F, 0.0F, 0.0F, 0.0F};
        for (const float light : {0.05F, 0.3F, 1.0F, 4.0F, 40.0F}) {
            const Colour seen = colour_of(light, flame);
            EXPECT_GT(luminance(seen), luminance(last));
            EXPECT_FLOAT_EQ(seen.alpha, std::max({seen.red, seen.green, seen.blue}));
            last = seen;
        }
        EXPECT_GT(std::min({last.red, last.green, last.blue}), 0.95F);
        EXPECT_NEAR(to_oklch(colour_of(1.0F, flame)).hue, to_oklch(flame).hue, 20.0F);
    }
}

}  // namespace
}  // namespace wm::fire
