// The laws of the ribbons that make smoke and ink, and of the light that passes through dye.
#include "effects/ink/kernels.hpp"
#include "effects/toolkit/veils/kernels.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

constexpr Rect unit_square{0.0F, 0.0F, 1.0F, 1.0F};

class VeilLaws : public OnEachDevice {
  protected:
    Field& filled(Size size, int channels, float4 value) {
        Field& field = work.scratch({size, unit_square}, channels, Format::float32);
        device().clear(field, value);
        return field;
    }

    ScratchPool pool;
    Workspace work{device(), pool};
};
WM_ON_EACH_DEVICE(VeilLaws);

TEST_P(VeilLaws, ARibbonKeepsItsMassAndIsEvenHoweverItIsStretched) {
    constexpr Size lattice{17, 9};
    for (const Vec2 extent : {Vec2{0.2F, 0.2F}, Vec2{0.7F, 0.1F}, Vec2{0.1F, 0.6F}}) {
        std::vector<float4> nodes;
        for (int at = 0; at < 17 * 9; ++at) {
            const Vec2 place =
                Vec2{0.5F, 0.5F} + (Size{at % 17, at / 17}.extent() / Vec2{16.0F, 8.0F} - Vec2{0.5F, 0.5F}) * extent;
            nodes.push_back({place.x, place.y, at / 17 < 8 ? 1e-4F : 0.0F, 0.5F});
        }
        const Field& placed = work.upload(nodes, lattice);
        Field& layer = work.zeros({{200, 200}, unit_square}, 2);
        device().scatter(
            layer,
            veils::LatticeCell{placed, filled({1, 9}, 4, {}), {.longest = 10.0F, .height = 1.0F}, 16.0F, 0.0F, 1.0F},
            {.grid = lattice});
        const double mass = 16 * 8 * 1e-4;
        EXPECT_NEAR(work.measure(layer, Reduction::sum).x / (200.0 * 200.0) / mass, 1.0, 0.03) << extent.x;
        EXPECT_LT(work.measure(layer, Reduction::maximum).x, 1.25 * mass / (extent.x * extent.y)) << extent.x;
    }
}

TEST_P(VeilLaws, ANodeHasTheSpeedOfTheFlowAtItsDepth) {
    for (const auto& [depth, speed] : {std::pair{0.0F, 1.0F}, {0.25F, 1.25F}, {0.5F, 2.0F}, {1.0F, 5.0F}}) {
        const veils::Drifted call{filled({1, 1}, 4, {0.5F, 0.5F, 1.0F, 0.0F}),
                                  filled({1, 1}, 4, {0.0F, 0.0F, depth}),
                                  filled({2, 2}, 3, {1.0F, 2.0F, 5.0F}),
                                  filled({2, 2}, 3, {}),
                                  to_float4(unit_square),
                                  0.1F,
                                  0.0F};
        EXPECT_NEAR(value_in(work.shade({{1, 1}, unit_square}, call, Format::float32)).x, 0.5F + 0.1F * speed, 1e-5F);
    }
}

TEST_P(VeilLaws, TwiceTheDyePassesTheSquareOfTheLight) {
    const auto over_white = [&](float amount) {
        const float4 blue = premultiplied(rgb(0x2558D8));
        const ink::ShowDye call{
            filled({1, 1}, 2, {amount}), filled({1, 1}, 4, {}), {blue, blue, blue, {}, 1.0F, 1.0F, 1.0F}};
        const float4 dye = value_in(work.shade({{1, 1}, unit_square}, call, Format::float32));
        return std::array{dye.x + 1.0F - dye.w, dye.y + 1.0F - dye.w, dye.z + 1.0F - dye.w};
    };
    const std::array once = over_white(0.3F);
    const std::array twice = over_white(0.6F);
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(twice[channel], once[channel] * once[channel], 1e-3F);
    EXPECT_GT(once[2], once[0] + 0.3F) << "it is blue";
}

}  // namespace
}  // namespace wm
