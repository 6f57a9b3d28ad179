// Inflation against its exact solutions, and the laws of the liquid.
#include "effects/chrome/chrome.hpp"

#include "effects/toolkit/inflation/inflation.hpp"
#include "support/rig.hpp"

namespace wm::chrome {
namespace {

constexpr Size grid{200, 200};

Vec2 from_middle(int cell) { return Size{cell % grid.width, cell / grid.width}.extent() - Vec2{99.3F, 99.6F}; }

TEST(Inflation, ADiscOfAnySizeBecomesASphere) {
    for (const float radius : {6.0F, 80.0F}) {
        std::vector<float> depths(grid.area());
        for (int cell = 0; cell < std::ssize(depths); ++cell) depths[cell] = radius - length(from_middle(cell));
        const std::vector<float> u = inflated(depths, grid);
        for (int cell = 0; cell < std::ssize(depths); ++cell) {
            if (depths[cell] < 0.0F) continue;
            ASSERT_NEAR(4.0F * u[cell] / (radius * radius),
                        1.0F - dot(from_middle(cell), from_middle(cell)) / (radius * radius), 0.04F)
                << radius;
        }
    }
}

TEST(Inflation, AStrokeBecomesATubeWithNoCreaseThatGoesOnBeyondItsEdge) {
    constexpr float radius = 9.0F;
    std::vector<float> depths(grid.area());
    for (int cell = 0; cell < std::ssize(depths); ++cell) depths[cell] = radius - std::abs(from_middle(cell).x);
    const std::vector<float> u = inflated(depths, grid);
    for (int cell = 100 * grid.width + 86; cell < 100 * grid.width + 114; ++cell)
        EXPECT_NEAR(u[cell], 0.5F * (radius * radius - from_middle(cell).x * from_middle(cell).x), 0.4F);
}

TEST(Chrome, TheDropsHoldAsMuchAsTheLettersAndAllComeBackToRest) {
    Workbench bench(test_device(DeviceKind::cpu), scene_of("chrome", {"oil"}, {{"detail", "low"}}));
    const Chrome& chrome = bench.effect<Chrome>();
    Vec2 home;
    bench.look([&](const Moment& moment) {
        const Liquid& body = chrome.body(moment);
        float volume = 0.0F;
        for (const Drop& drop : body.drops) volume += 4.18879F * std::pow(drop.radius, 3.0F);
        EXPECT_NEAR(volume / body.volume, 1.0F, 1e-3F);
        home = body.drops[0].home;
    });
    bench.tick(home);
    bench.run(0.5, home + Vec2{0.0F, -0.12F});
    EXPECT_LT(chrome.strays[0].offset.y, -0.2F);
    bench.run(6.0);
    for (const Stray& stray : chrome.strays) EXPECT_LT(length(stray.offset), 1e-3F);
}

class Surface : public OnEachDevice {
  protected:
    ScratchPool pool;
    Workspace work{device(), pool};
    PartOwner owner;
};
WM_ON_EACH_DEVICE(Surface);

TEST_P(Surface, ARippleTravelsAtTheRootOfItsStiffness) {
    Buffer ripples(&owner);
    Surroundings::fit(work, ripples, {{200, 1}, {0.0F, 0.0F, 1.0F, 1.0F}}, 2);
    std::vector<float> row(400);
    for (int at = 0; at < 200; ++at) row[2 * at] = std::exp(-0.04F * static_cast<float>((at - 100) * (at - 100)));
    ripples.write(row);
    ripples.update(Rippled{ripples, ripples, {.stiffness = 0.25F, .kept = 1.0F, .radius = 1.0F}}, 100);
    row = values_of(ripples);
    const auto crest = std::max_element(row.begin() + 200, row.end());
    EXPECT_NEAR((crest - row.begin()) / 2.0, 150.0, 1.0);
    EXPECT_NEAR(*crest, 0.5F, 0.02F);
}

TEST_P(Surface, ALoneDropIsASphereOfItsRadius) {
    const Placement cells{{128, 128}, {0.0F, 0.0F, 1.0F, 1.0F}};
    Instances list;
    list.upload(device(), std::vector<Blob>{{{0.5F, 0.5F}, {0.5F, 0.5F}, 0.2F}});
    const Field& none = work.zeros(cells, 4);
    Field& loose = work.zeros(cells, 2);
    device().scatter(loose, DrawBlob{list[0], list[1], none, to_float4(cells.area), 0.16F, 1.0F, 1.0F}, list.marks());
    const std::vector<float> level =
        values_of(work.shade(cells, Level{loose, none, none, to_float4(cells.area)}, Format::float32));
    constexpr float skin = 0.2F;
    for (int x = 64; x < 89; ++x) {
        const float off = (static_cast<float>(x) + 0.5F) / 128.0F - 0.5F;
        EXPECT_NEAR(2.0F * 0.16F * std::sqrt(level[64 * 128 + x] - skin), std::sqrt(0.04F - off * off), 0.002F) << x;
    }
}

}  // namespace
}  // namespace wm::chrome
