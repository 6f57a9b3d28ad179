// A frame is a function of the scene.
#include "device/cpu/cpu_device.hpp"
#include "platform/json.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

class Repeatable : public ForEachEffect {};
WM_FOR_LIGHT_EFFECTS_FIRST(Repeatable);

// These play for seconds on gl, in software. Every run has Titles.TheDevicesAgree, which is shorter.
class SlowRepeatable : public ForEachEffect {};
WM_FOR_EACH_EFFECT(SlowRepeatable);

std::string readings_of(Rig& rig) { return to_json(rig->readings()); }

// Numbers may differ by 3% and 0.02, and all else not at all.
void expect_alike(const Value& first, const Value& second, const std::string& name) {
    if (const auto* number = first.as<double>(); number != nullptr && second.as<double>() != nullptr) {
        EXPECT_NEAR(*number, *second.as<double>(), 0.02 + 0.03 * std::abs(*number)) << name;
    } else if (const auto* members = first.as<Value::Object>()) {
        for (const auto& [key, value] : *members) expect_alike(value, *second.find(key), key);
    } else if (const auto* items = first.as<Value::Array>(); items != nullptr && second.as<Value::Array>() != nullptr) {
        for (std::size_t item = 0; item < items->size(); ++item) {
            expect_alike((*items)[item], second.as<Value::Array>()->at(item), name);
        }
    } else {
        EXPECT_EQ(to_json(first), to_json(second)) << name;
    }
}

TEST_P(Repeatable, ThePerformanceIsTheSameAtAnySize) {
    Rig small(cpu(), scene(thumbnail));
    Rig large(cpu(), scene({1920, 1080}));
    for (const double time : {2.0, 5.0}) {
        small.at(time).frame();
        large.at(time).frame();
        EXPECT_EQ(readings_of(small), readings_of(large));
    }
    EXPECT_EQ(small->length(), large->length());
}

TEST_P(Repeatable, AnyNumberOfThreadsGivesTheSameBytes) {
    const auto frame_on = [](int threads) {
        const auto device = make_cpu_device(threads);
        return Rig(*device, by_hand({643, 361})).at(4.21).frame();
    };
    const Picture expected = frame_on(1);
    for (const int threads : {2, 5}) EXPECT_TRUE(same_bytes(expected, frame_on(threads))) << threads << " threads";
}

TEST_P(Repeatable, AnotherSeedIsAnotherTake) {
    Scene other = scene(thumbnail);
    other.seed = 2;
    EXPECT_FALSE(same_bytes(Rig(cpu(), scene(thumbnail)).at(4.5).frame(), Rig(cpu(), other).at(4.5).frame()));
}

TEST_P(SlowRepeatable, TheDevicesAgreeOnThePoster) {
    Scene clear = scene(landscape);
    clear.background.kind = Background::Kind::transparent;
    const Picture on_cpu = Rig::poster(cpu(), clear).frame();
    const Picture on_gl = Rig::poster(gl(), clear).frame();
    const double decibels = decibels_on_ink(on_cpu, on_gl);
    RecordProperty("decibels", std::to_string(decibels));
    // Rounding grows in a fluid until its pixels have little in common, so only its statistics must agree.
    EXPECT_TRUE(decibels >= 35.0 || is_fluid(GetParam())) << decibels;
    for (const float top : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const Picture first = cropped(on_cpu, {0.0F, top, 1.0F, 0.25F});
        const Picture second = cropped(on_gl, {0.0F, top, 1.0F, 0.25F});
        EXPECT_NEAR(mean_alpha(second), mean_alpha(first), 0.005 + 0.08 * mean_alpha(first)) << top;
        EXPECT_NEAR(mean_luminance(second), mean_luminance(first), 0.005 + 0.08 * mean_luminance(first)) << top;
    }
}

TEST_P(SlowRepeatable, TheDevicesAgreeOnTheirReadings) {
    Scene shown = by_hand(thumbnail);
    shown.params = {{"hud", true}, {"hint", true}};
    Rig on_cpu(cpu(), shown);
    Rig on_gl(gl(), shown);
    for (const double time : {1.0, 3.0, 4.0, 5.0, 6.5}) {
        SCOPED_TRACE(time);
        on_gl.at(time).frame();
        expect_alike(on_cpu.at(time)->readings(), on_gl->readings(), "");
    }
    EXPECT_TRUE(gl().health()) << gl().health().error().message;
}

}  // namespace
}  // namespace wm
