// Titles keep to their times, and a performance fits its duration.
#include <gmock/gmock.h>

#include "platform/json.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

class Titles : public ForEachEffect {};
WM_FOR_LIGHT_EFFECTS_FIRST(Titles);

constexpr Size medium{960, 540};
const TitleTimes quick{.in = 0.3, .hold = 0.8, .out = 0.3};
const TitleTimes slow{.in = 1.0, .hold = 1.0, .out = 1.0};

testing::AssertionResult shows_over_dark(Rig& rig, std::string_view text) {
    return rig.shows(text, laid_over(rig.frame(), rgb(0x101418)));
}

TEST_P(Titles, EachIsLegibleFromTheFirstFrameOfItsHoldToTheLastAndLeavesNothing) {
    Scene two = title(medium, quick, {"HARBOUR", "WINTER"});
    two.fps = {30, 1};
    Rig rig(cpu(), two);
    ASSERT_EQ(two.fps.frames_in(rig->length()), 84);
    const auto at_frame = [&](int number) -> Rig& { return rig.at(two.fps.time_of(number)); };
    EXPECT_EQ(mean_alpha(at_frame(0).frame()), 0.0);
    EXPECT_TRUE(shows_over_dark(at_frame(9), "HARBOUR"));
    EXPECT_TRUE(shows_over_dark(at_frame(33), "HARBOUR"));
    EXPECT_EQ(mean_alpha(at_frame(42).frame()), 0.0);
    EXPECT_TRUE(shows_over_dark(at_frame(51), "WINTER"));
    EXPECT_EQ(mean_alpha(at_frame(83).frame()), 0.0);
    EXPECT_THAT(rig->take_warnings(), IsEmpty());
}

TEST_P(Titles, TheLastFrameIsEmptyAtAnyRateAndSpeedAndOnTheEffectsOwnBackdrop) {
    for (const FrameRate fps : {FrameRate{24000, 1001}, FrameRate{144, 1}}) {
        Scene one = title(thumbnail, quick);
        one.fps = fps;
        one.speed = 1.3;
        Rig rig(cpu(), one);
        EXPECT_NEAR(rig->length(), 1.4, 1e-9);
        const double last = fps.time_of(fps.frames_in(1.4) - 1);
        EXPECT_EQ(mean_alpha(rig.at(last).frame()), 0.0) << fps.frames;

        one.background = {};
        Rig opaque(cpu(), one);
        const Picture first = opaque.frame();
        EXPECT_TRUE(same_bytes(first, opaque.at(last).frame())) << fps.frames;
    }
}

// A fade would keep them in step.
TEST_P(Titles, TheirPartsArriveAndLeaveInTurn) {
    Rig rig(cpu(), title(thumbnail, slow));
    const auto ink_of_parts = [&](double time) {
        const Picture frame = rig.at(time).frame();
        std::vector<double> parts;
        for (const float x : {0.1F, 0.4F, 0.7F}) parts.push_back(mean_alpha(cropped(frame, {x, 0, 0.2F, 1})));
        return parts;
    };
    for (const double time : {0.4, 2.55}) {
        const std::vector<double> parts = ink_of_parts(time);
        EXPECT_GT(std::ranges::max(parts), 2.5 * std::ranges::min(parts)) << time;
    }
    const std::vector<double> held = ink_of_parts(1.5);
    EXPECT_LT(std::ranges::max(held), 2.5 * std::ranges::min(held));
}

TEST_P(Titles, WithNoEntranceOrExitItIsThereThroughout) {
    Rig rig(cpu(), title(medium, {.in = 0.0, .hold = 0.5, .out = 0.0}));
    EXPECT_TRUE(shows_over_dark(rig, "HARBOUR"));
    EXPECT_TRUE(shows_over_dark(rig.at(0.5), "HARBOUR"));
}

TEST_P(Titles, TheDevicesAgree) {
    Rig on_cpu(cpu(), title({480, 270}, quick));
    Rig on_gl(gl(), title({480, 270}, quick));
    for (const double time : {0.15, 0.5, 1.25}) {
        EXPECT_GT(decibels_on_ink(on_cpu.at(time).frame(), on_gl.at(time).frame()), 25.0) << time;
    }
    EXPECT_EQ(mean_alpha(on_gl.at(1.4).frame()), 0.0);
    EXPECT_TRUE(gl().health()) << gl().health().error().message;
}

// The first share hurries autoplay, and the second is too little for it.
TEST_P(Titles, AShortDurationStillShowsEveryPassage) {
    Scene two = scene(medium);
    const double usual = Rig(cpu(), two)->length();
    for (const double share : {0.55, 0.22}) {
        two.duration = share * usual;
        Rig rig(cpu(), two);
        const std::vector<Chapter> chapters = rig->chapters();
        for (const int passage : {0, 1}) {
            ASSERT_LT(chapters.at(passage).poster, *two.duration);
            EXPECT_TRUE(rig.at(chapters[passage].poster).shows(two.text[passage].text)) << share;
        }
        EXPECT_THAT(rig->take_warnings(), IsEmpty()) << share;
    }
    two.duration = 0.6;
    EXPECT_THAT(Rig(cpu(), two)->take_warnings(), ElementsAre(HasSubstr("legible")));
}

Rig billed(const std::string& keys) {
    Scene scene = required(parse_scene(required(parse_json(R"({"effect": "sidechain", )" + keys + "}", "scene"))));
    EXPECT_EQ(required(parse_scene(to_value(scene))), scene);
    return {test_device(DeviceKind::cpu), scene};
}

// The middle of each hold, and then the length.
std::vector<double> times_of(const Rig& rig) {
    std::vector<double> times;
    for (const Chapter& chapter : rig->chapters()) times.push_back(chapter.poster);
    times.push_back(rig->length());
    return times;
}

auto are(const std::vector<double>& seconds) { return Pointwise(DoubleNear(0.02), seconds); }

TEST(Schedule, APassagesOwnTimesWinAndNothingShowsBetweenTitles) {
    Rig rig = billed(R"("in": 1, "hold": 2, "out": 1, "text": [{"text": "a", "at": 0.5}, {"text": "b", "at": 6,
                        "hold": 1}, "c"])");
    EXPECT_THAT(times_of(rig), are({2.5, 7.5, 11.0, 13.0}));
    for (const double time : {0.2, 5.0}) EXPECT_TRUE(rig.at(time)->readings().find("passage")->is_null());
    EXPECT_EQ(rig.at(6.1).reading("passage"), 1);
}

TEST(Schedule, TheDurationGoesToWhatIsLeftOpen) {
    EXPECT_THAT(times_of(billed(R"("in": 1, "out": 1, "duration": 20, "text": ["a", "b"])")), are({5.0, 15.0, 20.0}));
    Rig rig = billed(R"("in": 1, "hold": 2, "duration": 6, "text": "a")");
    EXPECT_EQ(rig.at(5.9).reading("passage"), 0);
    EXPECT_THAT(rig->take_warnings(), IsEmpty());
}

TEST(Schedule, TimesThatDoNotFitAreShortenedWithAWarning) {
    Rig rig = billed(R"("in": 2, "hold": 4, "out": 2, "duration": 4, "text": "a")");
    EXPECT_THAT(times_of(rig), are({2.0, 4.0}));
    EXPECT_THAT(rig->take_warnings(), ElementsAre(HasSubstr("4 s past the duration")));
    EXPECT_THAT(billed(R"("hold": 4, "text": ["a", {"text": "b", "at": 3}])")->take_warnings(),
                ElementsAre(HasSubstr("passage 1: in, hold and out run 1 s past the next passage's")));
}

TEST(Schedule, BadTimesAreNamed) {
    const auto refusal = [](const std::string& keys) {
        const auto scene = parse_scene(required(parse_json(R"({"effect": "any", )" + keys + "}", "scene")));
        return scene ? "" : scene.error().message;
    };
    EXPECT_THAT(refusal(R"("hold": -1)"), HasSubstr("hold: -1 s is out of range"));
    EXPECT_THAT(refusal(R"("text": [{"text": "a", "hlod": 1}])"), HasSubstr("\"hold\""));
    EXPECT_THAT(refusal(R"("text": [{"text": "a", "at": 2}, {"text": "b", "at": 1}])"), HasSubstr("text[1].at"));
}

TEST(Pacing, ALongDurationTakesWholePerformancesAndTheLengthFollowsNewText) {
    Scene scene = scene_of("vortex", {"One"});
    Rig rig(test_device(DeviceKind::cpu), scene, {.live = true});
    const double usual = rig->length();
    rig.play(0.1);
    ASSERT_TRUE(rig->send(TextChange{{"One", "Two"}}));
    EXPECT_NEAR(rig->length(), 2.0 * usual, 1e-3);

    scene.duration = 2.3 * usual;
    Rig paced(test_device(DeviceKind::cpu), scene);
    paced->play_to(*scene.duration);
    std::vector<double> starts;
    for (const OutputEvent& event : paced->output_events()) {
        if (event.name == "passage") starts.push_back(event.time);
    }
    EXPECT_THAT(starts, are({0.0, *scene.duration / 2.0}));
}

}  // namespace
}  // namespace wm
