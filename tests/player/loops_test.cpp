// A loop's last frame leads into its first.
#include <gmock/gmock.h>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

class Loops : public ForEachEffect {};
WM_FOR_PLAIN_EFFECT_FIRST(Loops);

Scene looped(Scene scene, std::optional<double> duration, FrameRate fps = {30, 1}) {
    scene.loop = true;
    scene.duration = duration;
    scene.fps = fps;
    if (scene.effect == "bounce") scene.params.emplace_back("wave", 0.05);  // its letters otherwise hold quite still
    return scene;
}

// Plays one lap, and the frame after it.
std::vector<Picture> lap_of(Rig& rig, FrameRate fps) {
    std::vector<Picture> frames;
    for (int frame = 0; frame <= fps.frames_in(rig->length()); ++frame) {
        frames.push_back(rig.at(fps.time_of(frame)).frame());
    }
    return frames;
}

// The step from the last frame to the first is the one that playing on would take.
void expect_no_jump(const std::vector<Picture>& frames) {
    const Picture& last = frames[frames.size() - 2];
    std::vector<double> steps;
    for (std::size_t at = 1; at + 1 < frames.size(); ++at) steps.push_back(mean_difference(frames[at - 1], frames[at]));
    EXPECT_LE(mean_difference(last, frames[0]), std::ranges::max(steps));
    EXPECT_LE(mean_difference(frames.back(), frames[0]), 0.05 * mean_difference(last, frames.back()) + 0.002);
    EXPECT_GT(std::ranges::min(steps), 0.0) << "it never freezes";
}

TEST_P(Loops, FourSecondsAre120FramesWithNoJumpAndAnyOfThemCanBeReachedCold) {
    const Scene four = looped(scene({160, 90}, {"HARBOUR"}), 4.0);
    Rig rig(cpu(), four, {.checkpoint_bytes = 16 << 20});
    const std::vector<Picture> frames = lap_of(rig, four.fps);
    ASSERT_EQ(frames.size(), 121U);
    expect_no_jump(frames);
    EXPECT_TRUE(same_bytes(frames[115], Rig(cpu(), four).at(115 / 30.0).frame())) << "cold";
    for (const int frame : {115, 7}) EXPECT_TRUE(same_bytes(frames[frame], rig.at(frame / 30.0).frame())) << frame;
}

TEST_P(Loops, AHeldTitleLoopsAtTelevisionsRate) {
    Scene held = looped(scene({160, 90}, {"HARBOUR"}), 2.5, {30000, 1001});
    held.title = {.in = 0.0, .out = 0.0};
    Rig rig(cpu(), held);
    EXPECT_DOUBLE_EQ(rig->length(), 75 * 1001 / 30000.0);
    expect_no_jump(lap_of(rig, held.fps));
}

TEST_P(Loops, ALiveOneStartsAtOnceAndComesRoundWithoutEnding) {
    Rig rig(cpu(), looped(scene(thumbnail), 3.0), {.live = true});
    EXPECT_EQ(rig->ticks_run(), 0);
    std::vector<Value> passages;
    rig->play_to(5.9);
    for (const OutputEvent& event : rig->output_events()) {
        EXPECT_NE(event.name, "ended");
        if (event.name == "passage") passages.push_back(event.detail);
    }
    EXPECT_TRUE(passages == std::vector<Value>({0, 1, 0, 1}));
}

TEST(Loop, APlateThatNeverCoolsIsBlendedShut) {
    Scene slow = with_track(scene_of("thermal", {"HARBOUR"}, {{"half_life", 60}, {"heat_rate", 0.3}}),
                            {{0.2, Vec2{0.2F, 0.5F}}, {2.0, Vec2{0.8F, 0.5F}}, {2.1, {}}});
    slow.size = {160, 90};
    Rig rig(test_device(DeviceKind::cpu), looped(slow, 3.0));
    expect_no_jump(lap_of(rig, {30, 1}));
}

TEST(Loop, SidechainKeepsEvenWholeBeatsWhoseSoundsRepeat) {
    for (const std::optional<double> duration : {std::optional(4.0), std::optional<double>()}) {
        Rig rig(test_device(DeviceKind::cpu),
                looped(scene_of("sidechain", {"ONE"}, {{"beats_per_passage", 6}}), duration));
        const double lap = rig->length();
        const int beats = duration ? 8 : 6;
        EXPECT_NEAR(lap, beats * 60.0 / 118.0, 0.1);
        rig->play_to(2.0 * lap);
        int kick = 0;
        for (const OutputEvent& event : rig->output_events()) {
            if (event.name != "beat" || event.detail != Value(1.0)) continue;
            EXPECT_NEAR(event.time, kick++ * lap / beats, 1.0 / 60.0);
            EXPECT_TRUE(event.sound);
        }
        EXPECT_EQ(kick, 2 * beats);
    }
}

}  // namespace
}  // namespace wm
