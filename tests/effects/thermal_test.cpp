// The laws of the plate.
#include "effects/thermal/thermal.hpp"
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm::thermal {
namespace {

class ThermalLaws : public OnEachDevice {
  protected:
    static Scene cold(Value::Object params = {}) {
        params.emplace_back("intro", false);
        Scene scene = scene_of("thermal", {"WARM", "COLD"}, std::move(params));
        scene.size = thumbnail;
        return with_track(scene, {});
    }
};
WM_ON_EACH_DEVICE(ThermalLaws);

struct Moments {
    double total = 0.0;
    double variance = 0.0;  // about the middle of the canvas, along each axis
    double across = 0.0;    // the same along a row alone
};

Vec2 from_middle(Size grid, std::size_t cell) {
    const Vec2 index = Size{static_cast<int>(cell) % grid.width, static_cast<int>(cell) / grid.width}.extent();
    return (index + Vec2{0.5F, 0.5F} - grid.extent() * 0.5F) / grid.extent().y;
}

double squared_radius(Size grid, std::size_t cell) { return dot(from_middle(grid, cell), from_middle(grid, cell)); }

Moments moments_of(const Field& heat) {
    const std::vector<float> values = values_of(heat);
    Moments found;
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        found.total += values[cell];
        found.variance += values[cell] * squared_radius(heat.size(), cell) / 2.0;
        found.across += values[cell] * std::pow(from_middle(heat.size(), cell).x, 2.0);
    }
    found.across /= found.total;
    found.variance /= found.total;
    return found;
}

// Before and after a warm spot, far from the edges, has been left alone.
std::pair<Moments, Moments> spread_spot(Device& device, const Scene& scene, double seconds) {
    Workbench bench(device, scene);
    Field& heat = bench.effect<Thermal>().heat;
    std::vector<float> spot(heat.size().area());
    for (std::size_t cell = 0; cell < spot.size(); ++cell) {
        spot[cell] = static_cast<float>(std::exp(-squared_radius(heat.size(), cell) / (2.0 * 0.02 * 0.02)));
    }
    heat.write(spot);
    const Moments before = moments_of(heat);
    bench.run(seconds);
    return {before, moments_of(heat)};
}

// Lengths on the plate follow the text's size, and at this size they are the canvas's own.
const Value::Object::value_type usual_size{"text_size", 0.28};

TEST_P(ThermalLaws, AWarmSpotWidensAsTwoDtAndHalvesInOneHalfLife) {
    const auto [before, after] =
        spread_spot(device(), cold({{"diffusivity", 4e-4}, {"unevenness", 0}, usual_size}), 1.4);
    // The five-point stencil obeys both laws exactly, so the margin covers only rounding.
    EXPECT_NEAR((after.variance - before.variance) / (2 * 4e-4 * 1.4), 1.0, 1e-3);
    EXPECT_NEAR(after.total / before.total, 0.5, 1e-3);
}

TEST_P(ThermalLaws, BrushingSpeedsTheSpreadAlongTheRowsByAFifth) {
    for (const double brushing : {0.0, 1.0}) {
        const auto [before, after] = spread_spot(
            device(), cold({{"diffusivity", 4e-4}, {"unevenness", 0}, {"brushing", brushing}, usual_size}), 0.3);
        EXPECT_NEAR((after.across - before.across) / (2 * 4e-4 * 0.3), 1.0 + 0.2 * brushing, 2e-3);
    }
}

// The lower seam of the middle course lies 0.31 below the middle of the canvas.
TEST(ThermalPlating, ASeamHoldsHeatBack) {
    const auto beyond_the_seam = [](double plating) {
        Workbench bench(
            test_device(DeviceKind::cpu),
            scene_of("thermal", {"WARM"}, {{"intro", false}, {"unevenness", 0}, {"plating", plating}, usual_size}));
        Field& heat = bench.effect<Thermal>().heat;
        std::vector<float> values(heat.size().area());
        for (std::size_t cell = 0; cell < values.size(); ++cell)
            values[cell] = from_middle(heat.size(), cell).y < 0.3F ? 1.0F : 0.0F;
        heat.write(values);
        bench.run(0.5);
        values = values_of(heat);
        double passed = 0.0;
        for (std::size_t cell = 0; cell < values.size(); ++cell)
            passed += from_middle(heat.size(), cell).y > 0.32F ? values[cell] : 0.0F;
        return passed;
    };
    EXPECT_LT(beyond_the_seam(1.0), 0.5 * beyond_the_seam(0.0));
}

TEST_P(ThermalLaws, AirRisesFromAHotSpotAndTakesNoneOfItsHeat) {
    const Vec2 spot{0.4F, 0.85F};
    Workbench still(device(), cold({{"detail", "low"}}));
    Workbench bench(device(), cold({{"detail", "low"}, {"plumes", 1}}));
    for (Workbench* each : {&still, &bench}) each->run(0.4, spot);
    const auto mean_height = [&] {
        const Field& air = bench.effect<Thermal>().air.warmth;
        const std::vector<float> values = values_of(air);
        double total = 0.0;
        double sum = 0.0;
        for (std::size_t value = 0; value < values.size(); ++value) {
            total += values[value];
            sum -= values[value] * from_middle(air.size(), value / fluid_slices).y * air.area().height;
        }
        return sum / total;
    };
    const double before = mean_height();
    for (Workbench* each : {&still, &bench}) each->run(0.5);
    EXPECT_GT(mean_height() - before, 0.02);
    EXPECT_EQ(values_of(bench.effect<Thermal>().heat), values_of(still.effect<Thermal>().heat));
}

TEST_P(ThermalLaws, NoReadingPassesTheScaleHoweverHotThePlateIs) {
    for (const auto& [ambient, white] : {std::pair{18.0, 120.0}, {500.0, -20.5}}) {
        const Scene scene = cold({{"heat_limit", 3},
                                  {"heat_rate", 30},
                                  {"heat_radius", 0.5},
                                  {"ambient_celsius", ambient},
                                  {"peak_celsius", white}});
        Rig rig(device(), with_track(scene, {{0.0, Vec2{0.5F, 0.5F}}}));
        EXPECT_EQ(rig.at(0.3).reading("probe_celsius"), white);
        EXPECT_EQ(rig.reading("peak"), 1.0);
        EXPECT_LE(rig.reading("heat"), 1.0);
        EXPECT_GT(rig.reading("heat"), 0.9);
    }
}

TEST_P(ThermalLaws, AnUnevenPlateLosesHeatOnlyByItsHalfLifeEvenAtTheFastestSpread) {
    const auto [before, after] =
        spread_spot(device(), cold({{"diffusivity", 0.01}, {"unevenness", 1}, usual_size}), 0.05);
    EXPECT_NEAR(after.total / before.total, std::pow(0.5, 0.05 / 1.4), 1e-3);
}

TEST_P(ThermalLaws, HeatClimbsWithDwellAndADashBarelyMarks) {
    Rig dwell(device(), with_track(cold(), {{0.0, Vec2{0.5F, 0.5F}}}));
    const double brief = dwell.at(0.25).reading("peak");
    EXPECT_GT(dwell.at(1.5).reading("peak"), std::max(1.5 * brief, 0.95));

    Rig dash(device(), with_track(cold(), {{0.0, Vec2{0.0F, 0.5F}}, {0.2, Vec2{1.0F, 0.5F}}, {0.21, {}}}));
    EXPECT_GT(dash.at(0.25).reading("peak"), 0.03);
    EXPECT_LT(dash.reading("peak"), 0.16);
}

TEST_P(ThermalLaws, TheProbeEqualsTheFieldUnderThePointer) {
    Workbench bench(device(), cold());
    bench.run(0.3, Vec2{0.6F, 0.4F});
    const Thermal& thermal = bench.effect<Thermal>();
    const Field& heat = thermal.heat;
    const std::vector<float> values = values_of(heat);
    for (const Size cell : {Size{130, 86}, Size{150, 70}, Size{300, 200}}) {
        Value readings;
        bench.look([&](Moment moment) {
            moment.pointer = (cell.extent() + Vec2{0.5F, 0.5F}) / heat.size().extent().y;
            thermal.read(moment, readings);
        });
        const double expected = 18.0 + (120.0 - 18.0) * values.at(cell.height * heat.size().width + cell.width);
        EXPECT_NEAR(*readings.find("probe_celsius")->as<double>(), expected, 0.01);
    }
    EXPECT_GT(values.at(86 * heat.size().width + 130), 0.3F);
    EXPECT_TRUE(Rig(device(), cold())->readings().find("probe_celsius")->is_null());
}

TEST(ThermalPassages, OneMovesOnOnceItHasBeenRevealedAndHasCooled) {
    Scene scene = scene_of("thermal", {"WARM", "COLD"}, {{"intro", false}, {"half_life", 0.4}, {"diffusivity", 0}});
    Device& cpu = test_device(DeviceKind::cpu);
    Rig swept(cpu, with_track(scene,
                              {{0.0, Vec2{0.1F, 0.4F}}, {1.2, Vec2{0.9F, 0.4F}}, {2.4, Vec2{0.1F, 0.6F}}, {2.41, {}}}));
    EXPECT_EQ(swept.at(2.5).reading("passage"), 0);
    EXPECT_EQ(swept.at(4.0).reading("passage"), 1);

    Rig touched(cpu, with_track(scene, {{0.0, Vec2{0.3F, 0.5F}}, {0.5, {}}}));
    EXPECT_EQ(touched.at(3.0).reading("passage"), 0);
}

TEST(ThermalPassages, TheNextAnnouncesItselfAndThenWaitsForTheVisitor) {
    const Track sweep{{0.0, Vec2{0.1F, 0.4F}}, {1.2, Vec2{0.9F, 0.4F}}, {2.4, Vec2{0.1F, 0.6F}}, {2.41, {}}};
    Scene scene =
        scene_of("thermal", {"WARM", "COLD", "GONE"}, {{"intro", false}, {"half_life", 0.7}, {"detail", "low"}});
    scene.size = thumbnail;
    Rig rig(test_device(DeviceKind::cpu), with_track(scene, sweep));
    double changed = 2.5;
    while (changed < 6.0 && rig.at(changed).reading("passage") == 0) changed += 0.05;
    EXPECT_TRUE(rig.at(changed + 1.0).shows("COLD"));
    // Nobody has warmed it, so it stays however long it has been cold.
    EXPECT_EQ(rig.at(11.0).reading("passage"), 1);
    EXPECT_LT(rig.reading("peak"), 0.02);
}

TEST(ThermalPassages, AutoplayRevealsEachFromTheCold) {
    Rig rig(test_device(DeviceKind::cpu), scene_of("thermal", {"WARM", "COLD"}, {{"detail", "low"}}));
    const double start = rig->chapters().at(1).start;
    const double before = rig.at(start).reading("peak");
    EXPECT_LT(rig.at(start + 0.22).reading("peak"), before);
    EXPECT_EQ(rig.reading("passage"), 1);
}

// The pointer rests just inside the top of the plate, which is at 0.6.
TEST(ThermalLowerThird, HeatUnderAPointerFadesBeforeThePlateEnds) {
    Scene scene = scene_of("thermal", {"WARM"}, {{"box", "0.06,0.74,0.5,0.14"}, {"heat_radius", 0.3}});
    scene.size = thumbnail;
    scene.title = {.in = 0.0, .hold = 2.0};
    scene.background.kind = Background::Kind::transparent;
    const Picture frame =
        Rig(test_device(DeviceKind::cpu), with_track(scene, {{0.0, Vec2{0.5F, 0.62F}}})).at(1.0).frame();
    EXPECT_EQ(mean_alpha(cropped(frame, {0.0F, 0.0F, 1.0F, 0.605F})), 0.0);
    EXPECT_EQ(pixel_at(frame, 160, 125).alpha, 1.0F);
}

TEST(ThermalLowerThird, ItsPlateHasTheSameMeanHeatAsAWholeOne) {
    Scene scene = scene_of("thermal", {"WARM"}, {{"box", "0.06,0.74,0.5,0.14"}});
    scene.title = {.in = 0.2, .hold = 2.0};
    Device& cpu = test_device(DeviceKind::cpu);
    const double whole = Rig(cpu, scene).at(0.4).reading("heat");
    scene.background.kind = Background::Kind::transparent;
    EXPECT_NEAR(Rig(cpu, scene).at(0.4).reading("heat") / whole, 1.0, 0.005);
}

}  // namespace
}  // namespace wm::thermal
