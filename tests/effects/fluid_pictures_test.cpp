// Fire, smoke and ink as whole effects. They are chaotic, so they are judged by their statistics.
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

Scene held(std::string_view effect, Value::Object params = {}) {
    params.insert(params.begin(), {{"box", "0.1,0.35,0.8,0.3"}, {"detail", "low"}});
    Scene scene = scene_of(effect, {"HALO"}, std::move(params));
    scene.size = thumbnail;
    scene.title = {.in = 0.0, .hold = 9.0};
    scene.background.kind = Background::Kind::transparent;
    return scene;
}

// Mean alphas over five frames of the hold, each 0.3 s after the last.
struct Bands {
    double above = 0.0;
    double letters = 0.0;
    double below = 0.0;
};

Bands bands_of(DeviceKind kind, const Scene& scene) {
    Rig rig(test_device(kind), scene);
    Bands sum;
    for (int look = 0; look < 5; ++look) {
        const Picture frame = rig.at(0.3 * look).frame();
        sum.above += mean_alpha(cropped(frame, {0.0F, 0.0F, 1.0F, 0.3F})) / 5.0;
        sum.letters += mean_alpha(cropped(frame, {0.0F, 0.35F, 1.0F, 0.3F})) / 5.0;
        sum.below += mean_alpha(cropped(frame, {0.0F, 0.7F, 1.0F, 0.3F})) / 5.0;
    }
    return sum;
}

class Fluidic : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Fluidic, testing::Values("fire", "smoke", "ink"),
                         [](const auto& effect) { return effect.param; });

TEST_P(Fluidic, HotMatterRisesAndHeavyMatterSinksAlikeOnBothDevices) {
    const Scene scene =
        held(GetParam(), GetParam() == std::string("fire") ? Value::Object{{"glow", 0}} : Value::Object{});
    const Bands cpu = bands_of(DeviceKind::cpu, scene);
    const Bands gl = bands_of(DeviceKind::gl, scene);
    const bool sinks = GetParam() == std::string("ink");
    EXPECT_GT(sinks ? cpu.below : cpu.above, 0.01 + 20.0 * (sinks ? cpu.above : cpu.below));
    EXPECT_NEAR(gl.letters / cpu.letters, 1.0, 0.03);
    EXPECT_NEAR((gl.above + gl.below) / (cpu.above + cpu.below), 1.0, 0.1);
}

TEST_P(Fluidic, ItStaysFiniteUnderTheWildestPointerAndParametersAndRecovers) {
    Value::Object most{{"detail", "low"}};
    for (const Param& param : required(find_effect(GetParam()))->params) {
        if (find_common_param(param.name) == nullptr && param.type == wm::ParamType::number)
            most.emplace_back(param.name, range_of(param).max);
    }
    Workbench bench(test_device(DeviceKind::cpu), scene_of(GetParam(), {"HALO"}, most));
    const auto largest = [&] {
        float found = 0.0F;
        for (Part* part : bench.effect().parts) {
            if (part->field() == nullptr) continue;
            for (const float value : values_of(*part->field()))
                found = std::isfinite(value) ? std::max(found, std::abs(value)) : HUGE_VALF;
        }
        return found;
    };
    for (std::uint32_t tick = 0; tick < 180; ++tick) {
        const auto anywhere = [&](std::uint32_t part) {
            return Vec2{unit_interval(hash(1, part, tick)), unit_interval(hash(2, part, tick))};
        };
        const std::array<InputEvent, 2> inputs{Click{anywhere(0)}, Beat{}};
        bench.tick(anywhere(1) * 1.7F, inputs, anywhere(2) * 1.7F);
    }
    EXPECT_LT(largest(), 1e3F);
    bench.run(4.0);
    EXPECT_LT(largest(), 1e2F);
}

TEST(OverFootage, FlamesAddLightAndSmokeHidesWhatIsBehindIt) {
    // The most by which a pixel above the letters hides more than it gives in its brightest channel, in levels.
    const auto most_hidden = [](const Scene& scene) {
        const Picture above =
            cropped(Rig(test_device(DeviceKind::cpu), scene).at(0.5).frame(), {0.0F, 0.0F, 1.0F, 0.33F});
        EXPECT_GT(mean_alpha(above), 0.02);
        int most = 0;
        for (auto pixel = above.rgba.begin(); pixel != above.rgba.end(); pixel += 4)
            most = std::max(most, pixel[3] - std::max({pixel[0], pixel[1], pixel[2]}));
        return most;
    };
    EXPECT_LE(most_hidden(held("fire")), 8);
    EXPECT_GT(most_hidden(held("smoke", {{"billow", 1}})), 60);
}

TEST(AClick, AddsADropOfInkThatSinks) {
    Scene scene = held("ink");
    scene.text = {"I      I"};
    scene.background = {};
    scene.params.emplace_back("curls", 0);
    const Scene untouched = scene;
    scene.events = {{6, Click{{0.5F, 0.2F}}}};
    Rig clicked(test_device(DeviceKind::cpu), scene);
    Rig alone(test_device(DeviceKind::cpu), untouched);
    const auto added = [&](double time, float y) {
        const Rect area{0.4F, y, 0.2F, 0.12F};
        return mean_luminance(cropped(alone.at(time).frame(), area)) -
               mean_luminance(cropped(clicked.at(time).frame(), area));
    };
    EXPECT_GT(added(0.15, 0.14F), 0.05);
    EXPECT_LT(added(0.15, 0.32F), 0.01);
    EXPECT_GT(added(1.8, 0.32F), 0.02);
}

TEST(ANewPassage, HasNothingOfTheLastOnesFire) {
    Workbench bench(test_device(DeviceKind::cpu),
                    scene_of("fire", {"ONE", "TWO"}, {{"detail", "low"}, {"flame_height", 2}}));
    bench.run(2.0);
    EXPECT_GT(*bench.readings()["fuel"].as<double>(), 0.1);
    bench.tick({}, std::array<InputEvent, 1>{Cue{1}});
    bench.run(1.85);
    EXPECT_EQ(*bench.readings()["fuel"].as<double>(), 0.0);
}

}  // namespace
}  // namespace wm
