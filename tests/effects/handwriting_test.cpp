// How the pen moves, and what water does to the ink.
#include "effects/handwriting/handwriting.hpp"

#include "support/rig.hpp"

namespace wm::handwriting {
namespace {

TEST(Hand, ItsSpeedInATightCurveGoesAsTheCubeRootOfTheRadius) {
    EXPECT_NEAR(speed_in_curve(20.0F) / speed_in_curve(160.0F), 2.0F, 0.04F);
    EXPECT_EQ(speed_in_curve(0.0F), 1.0F);
}

TEST(Hand, ItWritesEachLineInItsOwnDirectionAndInksAPlaceAsItPasses) {
    for (const auto& [words, way] : {std::pair("written\nby hand", 1.0F), {"שלום\nלכולם", -1.0F}}) {
        Workbench bench(test_device(DeviceKind::cpu), scene_of("handwriting", {words}, {{"detail", "low"}}));
        bench.look([&, way = way](const Moment& moment) {
            const Course& course = bench.effect<Handwriting>().course(moment);
            EXPECT_TRUE(std::ranges::is_sorted(course.points, {}, &PenPoint::time));
            EXPECT_GT(way * (course.at(0.35F).at.x - course.at(0.05F).at.x), 0.1F);
            EXPECT_GT(course.at(0.95F).at.y, moment.text.lines[0].bottom());

            const Placement cells{grid_of(200'000.0F, moment.text.ink.extent()), moment.text.ink};
            const std::vector<float> map = map_of(course, cells);
            std::array<float, 2> counts{};
            for (const PenPoint& point : course.points) {
                const CellRange under = cells.cells_under({point.at.x, point.at.y, 1e-5F, 1e-5F});
                if (point.radius == 0.0F) continue;
                const float inked = map[2 * (under.top * cells.size.width + under.left)];
                ASSERT_LT(inked, point.time + 0.002F);
                counts.at(inked > point.time - 0.01F ? 0 : 1) += 1.0F;
            }
            EXPECT_GT(counts[0], 3.0F * counts[1]) << "the rest are where strokes cross or run together";
        });
    }
}

class Water : public OnEachDevice {};
WM_ON_EACH_DEVICE(Water);

// By Washburn's law, four times as long takes it twice as far.
TEST_P(Water, InkCreepsIntoThePaperAsTheRootOfTime) {
    ScratchPool pool;
    const Workspace work{device(), pool};
    const Placement row{{400, 1}, {0.0F, 0.0F, 1.0F, 1.0F}};
    std::vector<float4> paper(400);
    for (std::size_t cell = 0; cell < paper.size(); ++cell) paper[cell].w = 1.0F - static_cast<float>(cell) / 400.0F;
    const auto reach_after = [&](float seconds) {
        const Field& none = work.zeros(row, 4);
        const Field& whole = work.upload(std::array{float4{1.0F}}, {1, 1});
        const Paint paint{
            .ink = {0, 0, 0, 1}, .written = 1.0F, .sharpness = 1.0F, .age = seconds, .bleed = 2.0F, .solid = 1.0F};
        const std::vector<float> pixels =
            values_of(work.shade(row, ShowInk{none, work.upload(paper, row.size), none, whole, none, paint}));
        return static_cast<float>(std::ranges::count_if(pixels, [](float value) { return value > 0.0F; }));
    };
    EXPECT_NEAR(reach_after(2.0F) / reach_after(0.5F), 2.0F, 0.03F);
}

TEST_P(Water, AFingerDragsInkItsWayLiftsAtMostHalfAndLeavesNoTrace) {
    Scene scene = scene_of("handwriting", {"I"}, {{"detail", "low"}, {"swirl", 0}});
    scene.font = "Manrope Bold";
    Workbench bench(device(), scene);
    bench.run(3.3);
    const Field& wash = bench.effect<Handwriting>().wash;
    const float middle = 0.48F * landscape.aspect();
    for (int tick = 0; tick < 60; ++tick) {
        const auto place = [&](int when) { return Vec2{middle - 0.15F + 0.006F * static_cast<float>(when), 0.5F}; };
        bench.tick(place(tick + 1), {}, place(tick));
    }
    bench.run(0.5);
    const std::vector<float> cells = values_of(wash);
    std::array<float, 2> sides{};
    for (std::size_t cell = 0; cell < wash.size().area(); ++cell) {
        const float x =
            wash.area().x + wash.area().width * static_cast<float>(cell % wash.size().width) / wash.size().extent().x;
        if (std::abs(x - middle) > 0.05F) sides.at(x > middle ? 1 : 0) += cells[3 * cell];
        ASSERT_LE(cells[3 * cell + 2], 0.5F);
    }
    EXPECT_GT(sides[1], 1.0F + 20.0F * sides[0]);
    if (GetParam() != DeviceKind::cpu) return;
    bench.run(8.3);
    EXPECT_LT(std::ranges::max(values_of(wash)), 0.002F);
}

}  // namespace
}  // namespace wm::handwriting
