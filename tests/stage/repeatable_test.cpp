// A frame is a function of the scene.
#include <hwy/targets.h>

#include "device/cpu/cpu_device.hpp"
#include "platform/json.hpp"
#include "stage/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

class Repeatable : public ForEachEffect {};
WM_FOR_EACH_EFFECT(Repeatable);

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

TEST_P(Repeatable, OneTrackGivesTheSameReadingsAtAnyFrameRate) {
    std::vector<std::string> readings;
    for (const int fps : {24, 30, 60, 144}) {
        Rig rig(cpu(), by_hand({160, 90}));
        for (int frame = 0; frame <= 5 * fps; ++frame) rig.at(FrameRate{fps, 1}.time_of(frame)).frame();
        readings.push_back(readings_of(rig));
        EXPECT_EQ(readings.back(), readings.front()) << fps << " fps";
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

TEST_P(Repeatable, ThreadsAndInstructionSetsGiveTheSameBytes) {
    const auto frame_on = [](int threads) {
        const auto device = make_cpu_device(threads);
        return Rig(*device, by_hand({643, 361})).at(4.21).frame();
    };
    const Picture expected = frame_on(1);
    for (const int threads : {2, 5}) EXPECT_TRUE(same_bytes(expected, frame_on(threads))) << threads << " threads";
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(same_bytes(expected, frame_on(2))) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(Repeatable, AFrameIsTheSameReachedColdInOrderOrBackwards) {
    for (const FrameRate fps : {FrameRate{24000, 1001}, FrameRate{60, 1}}) {
        const Picture cold = Rig(cpu(), scene(thumbnail)).at(fps.time_of(137)).frame();

        Rig played(cpu(), scene(thumbnail), {.checkpoint_bytes = 32 << 20});
        for (int frame = 0; frame < 137; ++frame) played.at(fps.time_of(frame)).frame();
        EXPECT_TRUE(same_bytes(cold, played.at(fps.time_of(137)).frame()));
        played.at(played->length() - 1.0).frame();
        EXPECT_TRUE(same_bytes(cold, played.at(fps.time_of(137)).frame())) << "from a checkpoint";
    }
}

TEST_P(Repeatable, SeekingBackUndoesChangesOfTextAndShape) {
    Scene changing = by_hand(thumbnail);
    changing.events.push_back({200, AspectChange{0.7F}});
    changing.events.push_back({230, TextChange{{"Other words"}}});
    for (const std::size_t memory : {0, 32 << 20}) {
        Rig rig(cpu(), changing, {.checkpoint_bytes = memory});
        rig.at(5.0).frame();
        for (const double time : {4.3, 3.6, 2.2}) {
            EXPECT_TRUE(same_bytes(Rig(cpu(), changing).at(time).frame(), rig.at(time).frame())) << time << " s";
        }
    }
}

TEST_P(Repeatable, AnotherSeedIsAnotherTake) {
    Scene other = scene(thumbnail);
    other.seed = 2;
    EXPECT_FALSE(same_bytes(Rig(cpu(), scene(thumbnail)).at(4.5).frame(), Rig(cpu(), other).at(4.5).frame()));
}

TEST_P(Repeatable, ARecordingReplaysToTheSameFrame) {
    Rig live(cpu(), scene(thumbnail), {.live = true, .record = true});
    for (int frame = 0; frame < 400; ++frame) {
        const auto part = static_cast<float>(frame % 90) / 90.0F;
        if (frame > 150) live->point(frame < 330 ? std::optional(Vec2{part, 0.4F + 0.2F * part}) : std::nullopt);
        if (frame == 200) live->click({0.5F, 0.5F});
        if (frame == 260) {
            ASSERT_TRUE(live->send(ParamChange{"tracking", 0.1}));
        }
        live->advance(1.0 / 57.0);
    }
    const Value saved = required(parse_json(to_json(to_value(live->recording())), "take.json"));
    Rig replay(cpu(), required(parse_scene(saved)));
    EXPECT_EQ(readings_of(live), readings_of(replay.at(live->time())));
    EXPECT_TRUE(same_bytes(live.frame(), replay.frame()));
}

TEST_P(Repeatable, TheDevicesAgreeOnThePosterTo35Decibels) {
    Scene clear = scene(landscape);
    clear.background.kind = Background::Kind::transparent;
    const double decibels = decibels_on_ink(Rig::poster(cpu(), clear).frame(), Rig::poster(gl(), clear).frame());
    RecordProperty("decibels", std::to_string(decibels));
    EXPECT_GE(decibels, 35.0);
}

TEST_P(Repeatable, TheDevicesAgreeOnTheirReadings) {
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
