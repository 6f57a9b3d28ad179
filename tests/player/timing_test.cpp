// Frame rates, seeking and recording change nothing of a performance.
#include <gmock/gmock.h>

#include "platform/json.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Timing : public ForEachEffect {};
WM_FOR_PLAIN_EFFECT_FIRST(Timing);

const TitleTimes quick{.in = 0.3, .hold = 0.8, .out = 0.3};

std::string readings_of(Rig& rig) { return to_json(rig->readings()); }

TEST_P(Timing, OneTrackGivesTheSameReadingsAtAnyFrameRate) {
    std::vector<std::string> readings;
    for (const int fps : {24, 30, 60, 144}) {
        Rig rig(cpu(), by_hand({160, 90}));
        for (int frame = 0; frame <= 5 * fps; ++frame) rig.at(FrameRate{fps, 1}.time_of(frame)).frame();
        readings.push_back(readings_of(rig));
        EXPECT_EQ(readings.back(), readings.front()) << fps << " fps";
    }
}

TEST_P(Timing, AFrameIsTheSameReachedColdInOrderOrBackwards) {
    for (const FrameRate fps : {FrameRate{24000, 1001}, FrameRate{60, 1}}) {
        const Picture cold = Rig(cpu(), scene(thumbnail)).at(fps.time_of(137)).frame();

        Rig played(cpu(), scene(thumbnail), {.checkpoint_bytes = 32 << 20});
        for (int frame = 0; frame < 137; ++frame) played.at(fps.time_of(frame)).frame();
        EXPECT_TRUE(same_bytes(cold, played.at(fps.time_of(137)).frame()));
        played.at(played->length() - 1.0).frame();
        EXPECT_TRUE(same_bytes(cold, played.at(fps.time_of(137)).frame())) << "from a checkpoint";
    }
}

TEST_P(Timing, SeekingBackUndoesChangesOfTextAndShape) {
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

TEST_P(Timing, SeekingAmongTitlesGivesTheFrameThatPlayingDoes) {
    const Scene two = title(thumbnail, quick, {"HARBOUR", "WINTER"});
    Rig played(cpu(), two, {.checkpoint_bytes = 32 << 20});
    for (int frame = 0; frame < 67; ++frame) played.at(frame / 24.0).frame();
    for (const double time : {2.61, 1.56, 0.51}) {
        EXPECT_TRUE(same_bytes(Rig(cpu(), two).at(time).frame(), played.at(time).frame())) << time;
    }
}

TEST_P(Timing, ALiveTitleEndsOnceAndNewTextPlaysItAgain) {
    Rig rig(cpu(), title(thumbnail, quick), {.live = true});
    const auto listen = [&] {
        std::vector<double> ends;
        for (const double from = rig->time(); rig->time() < from + 3.0;) {
            rig.play(0.05);
            for (const OutputEvent& event : rig->output_events()) {
                if (event.name == "ended") ends.push_back(event.time - from);
            }
        }
        EXPECT_EQ(mean_alpha(rig.frame()), 0.0);
        return ends;
    };
    EXPECT_THAT(listen(), ElementsAre(DoubleNear(1.4, 0.02)));
    ASSERT_TRUE(rig->send(TextChange{{"WINTER"}}));
    EXPECT_THAT(listen(), ElementsAre(DoubleNear(1.4, 0.02)));
}

TEST_P(Timing, ARecordingReplaysToTheSameFrame) {
    Rig live(cpu(), scene(thumbnail), {.live = true, .record = true});
    for (int frame = 0; frame < 400; ++frame) {
        const auto part = static_cast<float>(frame % 90) / 90.0F;
        if (frame > 150) live->point(frame < 330 ? std::optional(Vec2{part, 0.4F + 0.2F * part}) : std::nullopt);
        if (frame == 200) live->click({0.5F, 0.5F});
        if (frame == 260) {
            ASSERT_TRUE(live->send(ParamChange{"tracking", 0.1}));
        }
        live.play(1.0 / 57.0);
    }
    const Value saved = required(parse_json(to_json(to_value(live->recording())), "take.json"));
    Rig replay(cpu(), required(parse_scene(saved)));
    EXPECT_EQ(readings_of(live), readings_of(replay.at(live->time())));
    EXPECT_TRUE(same_bytes(live.frame(), replay.frame()));
}

TEST_P(Timing, AGestureFromASmallViewRendersAt4kAsTheSamePerformance) {
    Scene small = scene(thumbnail);
    small.background.kind = Background::Kind::transparent;
    Rig live(cpu(), small, {.live = true, .record = true, .screen = thumbnail});
    for (int frame = 0; frame < 150; ++frame) {
        live->point(Vec2{0.1F + 0.005F * static_cast<float>(frame), 0.45F});
        live.play(1.0 / 57.0);
    }
    Scene take = required(parse_scene(to_value(live->recording())));
    take.size = {3840, 2160};
    Rig large(cpu(), take);
    EXPECT_TRUE(live->readings() == large.at(live->time())->readings());

    const Picture seen = live.frame();
    const Picture rendered = large.frame();
    ASSERT_GT(mean_alpha(seen), 0.01);
    for (const float x : {0.0F, 0.25F, 0.5F, 0.75F}) {
        for (const float y : {0.0F, 0.5F}) {
            const double wanted = mean_alpha(cropped(seen, {x, y, 0.25F, 0.5F}));
            EXPECT_NEAR(mean_alpha(cropped(rendered, {x, y, 0.25F, 0.5F})), wanted, 0.01 + 0.3 * wanted)
                << x << " " << y;
        }
    }
}

}  // namespace
}  // namespace wm
