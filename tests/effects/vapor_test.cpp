// The laws of Vapor's glass.
#include "effects/vapor/vapor.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/vapor/layout.hpp"
#include "support/rig.hpp"

namespace wm::vapor {
namespace {

Device& cpu() { return test_device(DeviceKind::cpu); }

// The moisture alone, with no fog or drips.
struct Window {
    explicit Window(std::vector<std::string> text = {"I"}, Value::Object params = {})
        : bench(cpu(), scene_of("vapor", std::move(text), std::move(params))) {}

    const Text& text() { return *bench.effect().story->texts[0]; }
    Size grid() const { return glass.moisture.size(); }

    std::size_t cell_at(Vec2 place) const {
        const Vec2 cell = place * glass.moisture.placement().cells_per_unit();
        return static_cast<std::size_t>(cell.y) * grid().width + static_cast<std::size_t>(cell.x);
    }

    void wet(Rect area, float (*amount)(int row)) {
        std::vector<float> values(grid().area());
        const CellRange cells = glass.moisture.placement().cells_under(area);
        for (int y = cells.top; y < cells.bottom; ++y) {
            std::fill_n(&values[static_cast<std::size_t>(y) * grid().width + cells.left], cells.size().width,
                        amount(y));
        }
        glass.moisture.write(values);
    }

    // The sum over the cells of moisture to a power, times the row to another.
    double moment(int of_moisture, int of_row) const {
        const std::vector<float> values = values_of(glass.moisture);
        const auto width = static_cast<std::size_t>(grid().width);
        double sum = 0.0;
        for (std::size_t cell = 0; cell < values.size(); ++cell) {
            const std::size_t row = cell / width;
            if (values[cell] != 0.0F) sum += std::pow(values[cell], of_moisture) * std::pow(row, of_row);
        }
        return sum;
    }
    double total() const { return moment(1, 0); }

    void breathe_at(Vec2 mouth) {
        bench.instead_of_tick([&](Step step) {
            step.pointer = mouth;
            step.stroke = {mouth.x, mouth.y, mouth.x, mouth.y};
            glass.condense(step);
        });
    }

    void settle(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) bench.instead_of_tick([&](const Step& step) { glass.settle(step); });
    }

    Workbench bench;
    Vapor& glass = bench.effect<Vapor>();
};

constexpr Rect patch{0.2F, 0.2F, 0.2F, 0.2F};

double reading(Workbench& bench, std::string_view name) { return *bench.readings().find(name)->as<double>(); }

TEST(Vapor, TheGridHasAbout512By512SquareCellsInAnyShape) {
    for (const Size size : {landscape, portrait}) {
        Scene scene = scene_of("vapor", {"I"});
        scene.size = size;
        const Size grid = Workbench(cpu(), scene).effect<Vapor>().moisture.size();
        EXPECT_NEAR(static_cast<double>(grid.area()) / (512 * 512), 1.0, 0.02);
        EXPECT_NEAR(grid.aspect() / size.aspect(), 1.0, 0.01);
    }
}

TEST(Vapor, MoistureDecaysBy0988ATickOutsideTheBreathAndNotUnderIt) {
    Window window({"I"}, {{"breath_rate", 0}, {"breath_radius", 0.05}});
    window.wet({0.0F, 0.0F, 2.0F, 1.0F}, [](int) { return 0.25F; });
    const Vec2 mouth{0.3F, 0.5F};
    window.breathe_at(mouth);
    const std::vector<float> after = values_of(window.glass.moisture);
    EXPECT_NEAR(after[window.cell_at({1.5F, 0.5F})] / 0.25, 0.988, 1e-5);
    EXPECT_NEAR(after[window.cell_at(mouth)] / 0.25, 1.0, 1e-4);
}

TEST(Vapor, BreathIsAGaussianAndTextGainsFourTimesAsMuch) {
    Window window;
    const float sigma = 0.17F * scale_of(window.text());
    const Vec2 on_letter = window.text().blocks[0]->ink.centre();
    const Vec2 mouth = on_letter - Vec2{sigma, 0.0F};
    window.breathe_at(mouth);

    // The margins allow for cells' centres, which are up to half a cell from these places.
    const std::vector<float> gained = values_of(window.glass.moisture);
    const float bare = gained[window.cell_at(mouth - Vec2{sigma, 0.0F})];
    EXPECT_NEAR(gained[window.cell_at(mouth)], 0.03, 1e-4);
    EXPECT_NEAR(bare / 0.03, std::exp(-0.5), 0.01);
    EXPECT_NEAR(gained[window.cell_at(on_letter)] / bare, 4.0, 0.06);
}

TEST(Vapor, GravityMovesTheSquareOfMoistureAboveTheThresholdAndNoneBelowIt) {
    Window window({"I"}, {{"coalescence", 0}});
    window.wet(patch, [](int) { return 0.29F; });
    const std::vector<float> light = values_of(window.glass.moisture);
    window.settle(3);
    EXPECT_EQ(values_of(window.glass.moisture), light);

    // All that moves goes down one row, so the first moment gains exactly that.
    window.wet(patch, [](int) { return 1.5F; });
    const double moved = 1.2 / 60.0 * window.moment(2, 0);
    const double before = window.moment(1, 1);
    window.settle(1);
    EXPECT_NEAR((window.moment(1, 1) - before) / moved, 1.0, 1e-3);
}

TEST(Vapor, CoalescenceGathersMoistureIntoHeavierCells) {
    Window window({"I"}, {{"gravity", 0}});
    window.wet(patch, [](int row) { return row % 3 == 0 ? 1.2F : 0.9F; });
    const double total = window.total();
    const double squares = window.moment(2, 0);
    window.settle(30);
    EXPECT_GT(window.moment(2, 0), 1.1 * squares);
    EXPECT_NEAR(window.total() / total, 1.0, 1e-5);
}

TEST(Vapor, GravityAndCoalescenceLoseMoistureOnlyOverTheBottomEdge) {
    Window window({"I"}, {{"gravity", 10}, {"coalescence", 10}});
    window.wet({0.0F, 0.0F, 0.3F, 0.3F}, [](int row) { return row % 4 == 0 ? 9.0F : 0.8F; });
    const double at_the_top = window.total();
    window.settle(40);
    EXPECT_NEAR(window.total() / at_the_top, 1.0, 1e-5);
    EXPECT_GE(std::ranges::min(values_of(window.glass.moisture)), 0.0F);

    window.wet({0.0F, 0.9F, 2.0F, 0.1F}, [](int) { return 1.0F; });
    const double at_the_bottom = window.total();
    window.settle(1);
    EXPECT_NEAR(at_the_bottom - window.total(), 10.0 / 60.0 * window.grid().width, 0.01);
}

TEST(Vapor, FogRisesFromTheBottomAfterEightIdleSecondsAndSinksAtAMovement) {
    Workbench bench(cpu(), scene_of("vapor", {"I"}, {{"drips", 0}, {"fog_time", 2}}));
    bench.run(7.9);
    EXPECT_EQ(reading(bench, "fog"), 0.0);
    EXPECT_EQ(reading(bench, "moisture"), 0.0);

    bench.run(1.1);
    EXPECT_NEAR(reading(bench, "fog"), 0.5, 0.01);
    const std::vector<float> moisture = values_of(bench.effect<Vapor>().moisture);
    EXPECT_EQ(moisture.front(), 0.0F);
    EXPECT_GT(moisture.back(), 0.1F);

    bench.run(0.5, Vec2{0.5F, 0.5F});
    EXPECT_EQ(reading(bench, "fog"), 0.0);
}

TEST(Vapor, BlocksShareOneSizeAndStayApartWithinTheBox) {
    for (const std::size_t count : {2, 5, 14}) {
        std::vector<std::string> text(count, "A few words");
        text[1] = "A passage that goes on for a good deal longer than any of the others";
        Window window(text);
        const Rect box = Rect{0.08F, 0.13F, 0.84F, 0.66F}.scaled(window.glass.moisture.area().extent()).grown(1e-3F);
        const auto& blocks = window.text().blocks;
        ASSERT_EQ(blocks.size(), count);
        for (std::size_t block = 0; block < count; ++block) {
            const Rect ink = blocks[block]->ink;
            EXPECT_FLOAT_EQ(blocks[block]->em, window.text().em);
            EXPECT_TRUE(ink.x >= box.x && ink.y >= box.y && ink.right() <= box.right() && ink.bottom() <= box.bottom());
            if (block == 0) continue;
            const Rect last = blocks[block - 1]->ink;
            EXPECT_TRUE(ink.y > last.bottom() || ink.x > last.right()) << block << " of " << count;
        }
    }
}

TEST(Vapor, ThePassageIsTheOneThatIsBreathedOn) {
    Window window({"ONE", "TWO"}, {{"drips", 0}});
    for (const int passage : {1, 0}) {
        window.bench.run(0.05, window.text().blocks[passage]->ink.centre());
        std::optional<int> showing;
        window.bench.look([&](const Moment& moment) { showing = window.glass.story->showing(moment); });
        EXPECT_EQ(showing, passage);
    }
}

TEST(Vapor, BreathLeavesAsMuchMoistureAtAnyDetail) {
    const auto moisture_at = [](const char* detail) {
        Workbench bench(cpu(), scene_of("vapor", {"I"}, {{"detail", detail}}));
        bench.run(0.3, Vec2{0.8F, 0.45F});
        return reading(bench, "moisture");
    };
    for (const char* detail : {"low", "high"}) EXPECT_NEAR(moisture_at(detail) / moisture_at("normal"), 1.0, 0.01);
}

Drip drip_from(Vec2 from, float run, std::uint32_t key) {
    return release_drip(
        {.from = from, .floor = 0.9F, .usual = 0.01F, .speed = 0.1F, .run = run, .trail_time = 30.0F, .key = key});
}

TEST(Vapor, ADripOnlyFallsAndStopsAtItsFloorOrWhenItHasSpentItsWater) {
    for (std::uint32_t key = 0; key < 2000; key += 100) {
        for (const float run : {0.2F, 20.0F}) {
            Drip drip = drip_from({0.5F, 0.1F}, run, key);
            // One of unit volume gets as far as `run`, and the pinned volume stays on the glass.
            const float spent_at = 0.1F + run * (drip.volume - pinned_volume) / (1.0F - pinned_volume);
            while (drip.rested == 0.0F) {
                drip.advance(tick_seconds);
                ASSERT_GE(drip.at.y, drip.before.y);
            }
            // The margin is the longest stride.
            EXPECT_NEAR(drip.at.y, std::min(spent_at, 0.9F), 0.005F) << key;
        }
    }
}

TEST(Vapor, ADripThatCatchesAnotherGivesItAllItsWaterAndSetsItRunningAgain) {
    for (std::uint32_t key = 0; key < 1000; key += 100) {
        Drip leader = drip_from({0.5F, 0.1F}, 0.1F, key);
        while (leader.rested == 0.0F) leader.advance(tick_seconds);
        const float stopped_at = leader.at.y;

        Drip follower = drip_from({0.5F, 0.1F}, 0.1F, key + 50);
        follower.loss *= 10.0F;  // so that it could not get as far on dry glass
        follower.wet_until = stopped_at;
        float together = 0.0F;
        do {
            ASSERT_LT(follower.at.y, stopped_at) << "it has run past";
            ASSERT_EQ(follower.rested, 0.0F) << "it has stopped short";
            follower.advance(tick_seconds);
            together = leader.volume + follower.volume;
        } while (!merge(follower, leader));
        EXPECT_EQ(follower.volume, 0.0F);
        EXPECT_EQ(leader.volume, together);

        leader.advance(tick_seconds);
        EXPECT_GT(leader.at.y, stopped_at);
    }
}

TEST(Vapor, DripsMergeUnderAHeldTitleAndNoneCrossesTheCounterOfAnO) {
    Scene scene = scene_of("vapor", {"OO"}, {{"drips", 6}, {"detail", "low"}});
    scene.title = {.in = 0.0, .hold = 9.0};
    Workbench bench(cpu(), scene);
    bench.run(3.0);
    const auto& drips = bench.effect<Vapor>().running;
    EXPECT_TRUE(std::ranges::any_of(drips, [](const Drip& drip) { return drip.volume == 0.0F; }));
    bench.look([&](const Moment& m) {
        for (const Drip& drip : drips) EXPECT_GT(drip.from().y, m.text.ink.centre().y);
    });
}

TEST(SignedDistances, AreThoseOfADiscToWithinAPixel) {
    constexpr float radius = 17.3F;
    const auto depth_at = [](std::size_t pixel) {
        const Size at{static_cast<int>(pixel % 80), static_cast<int>(pixel / 80)};
        return radius - length(at.extent() - Vec2{30.2F, 26.6F});
    };
    Coverage disc{{80, 60}, {}};
    for (std::size_t pixel = 0; pixel < disc.size.area(); ++pixel) {
        disc.pixels.push_back(static_cast<std::uint8_t>(255.0F * std::clamp(depth_at(pixel) + 0.5F, 0.0F, 1.0F)));
    }
    const std::vector<float> found = signed_distances(disc);
    for (std::size_t pixel = 0; pixel < found.size(); ++pixel) {
        ASSERT_NEAR(found[pixel], depth_at(pixel), std::abs(depth_at(pixel)) < 0.45F ? 0.01F : 0.75F) << pixel;
    }
}

}  // namespace
}  // namespace wm::vapor
