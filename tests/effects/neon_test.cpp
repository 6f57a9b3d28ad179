// The path of the glass, the warming of the gas, and its light on the wall.
#include "effects/neon/neon.hpp"

#include "support/rig.hpp"

namespace wm::neon {
namespace {

// The length of the glass in a capital I, as a multiple of its height.
float glass_in_an_i(const char* font, double size) {
    Scene scene = scene_of("neon", {"I"}, {{"text_size", size}});
    scene.font = font;
    Workbench bench(test_device(DeviceKind::cpu), scene);
    float sum = 0.0F;
    bench.look([&](const Moment& moment) {
        for (const Node& node : bench.effect<Neon>().sign(moment).nodes) sum += node.span / moment.text.ink.height;
    });
    return sum;
}

TEST(Neon, AFaceIsOutlinedOnlyWhereItIsHeavyAndLarge) {
    EXPECT_NEAR(glass_in_an_i("Manrope", 0.5), 0.92F, 0.08F);
    EXPECT_NEAR(glass_in_an_i("Anton", 0.5), 2.2F, 0.15F);
    EXPECT_NEAR(glass_in_an_i("Anton", 0.08), 0.85F, 0.1F);
}

TEST(Neon, AClickSwitchesOneSectionWhichCoolsAndWarmsExponentially) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("neon", {"on"}));
    const Neon& neon = bench.effect<Neon>();
    const std::array<InputEvent, 1> click{Click{{0.3F, 0.5F}}};
    bench.tick({}, click);
    bench.tick({}, click);
    bench.run(0.6 - 2.0 / 60.0);
    const float cooled = std::exp(-0.6F / warming_time);
    EXPECT_NEAR(neon.sections[0].warmth, cooled, 0.002F) << "the second click came too soon to count";
    EXPECT_EQ(neon.sections[1].warmth, 1.0F);
    bench.tick({}, click);
    bench.run(0.5 - 1.0 / 60.0);
    EXPECT_NEAR(neon.sections[0].warmth, 1.0F - (1.0F - cooled) * std::exp(-0.5F / warming_time), 0.002F);
}

class WallLight : public OnEachDevice {};
WM_ON_EACH_DEVICE(WallLight);

// A long line at a height h lights a wall by h / (π (d² + h²)) at a distance d from its foot.
TEST_P(WallLight, ALongTubeLightsItAsALineSourceDoes) {
    ScratchPool pool;
    const Workspace work{device(), pool};
    Field emitted(device(), {{256, 32}, 3});
    emitted.cover(Rect{0.0F, 0.0F, 256.0F, 32.0F});
    std::vector<float> cells(emitted.spec().value_count());
    for (int row = 0; row < 32; ++row) cells[3 * (256 * row + 128)] = cells[3 * (256 * row + 129)] = 0.5F;
    emitted.write(cells);
    const std::vector<float> light = values_of(spread(work, emitted, 1.0F).irradiance);
    constexpr float height = 5.0F / 0.8F;
    for (const int away : {0, 2, 4, 8, 14}) {
        const float distance = 2.0F * static_cast<float>(away);
        const float theory = height / (3.14159F * (distance * distance + height * height));
        EXPECT_NEAR(light[3 * (128 * 8 + 64 + away)] / theory, 1.0F, 0.25F) << distance;
    }
}

}  // namespace
}  // namespace wm::neon
