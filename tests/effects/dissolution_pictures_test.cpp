// What a person sees of the swarm.
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

class DissolutionPictures : public OnEachDevice {};
WM_ON_EACH_DEVICE(DissolutionPictures);

Device& cpu() { return test_device(DeviceKind::cpu); }

TEST_P(DissolutionPictures, ACloudCondensesAndThePointerTurnsItsLettersToEmbers) {
    const Track over_the_first{{2.6, Vec2{0.15F, 0.53F}}, {3.6, Vec2{0.4F, 0.53F}}, {3.61, {}}};
    Rig rig(device(),
            with_track(scene_of("dissolution", {"BURN    STAYS"}, {{"box", Value::Array{0.15, 0.43, 0.7, 0.2}}}),
                       over_the_first));
    EXPECT_TRUE(shows_nothing_of(rig.at(0.3).frame(), "BURN STAYS"));
    EXPECT_TRUE(rig.at(2.5).shows("BURN STAYS"));

    const Picture frame = rig.at(4.0).frame();
    EXPECT_TRUE(rig.shows("STAYS", frame));
    EXPECT_TRUE(shows_nothing_of(frame, "BURN"));
    int embers = 0;
    for (int y = 0; y < 330; ++y) {
        for (int x = 0; x < 640; ++x) embers += pixel_at(frame, x, y).red > 0.4F + pixel_at(frame, x, y).blue ? 1 : 0;
    }
    EXPECT_GT(embers, 1000);
}

// Bounce draws the plain outlines of the same letters.
TEST_P(DissolutionPictures, HeldLettersHaveNoHolesAndNoChewedEdges) {
    const auto held = [&](const char* effect, Value::Object params) {
        params.insert(params.end(), {{"box", "0.1,0.2,0.8,0.6"}, {"tracking", 0}, {"line_height", 1}});
        Scene scene = with_track(scene_of(effect, {"SOLID"}, std::move(params)), {});
        scene.size = {640, 360};
        scene.font = "Manrope Bold";
        scene.background.kind = Background::Kind::transparent;
        scene.title = {.in = 0.0, .hold = 1.0};
        return Rig(device(), scene).at(0.1).frame();
    };
    const Picture plain = held("bounce", {});
    ASSERT_GT(mean_alpha(plain), 0.05);
    for (const double metal : {0.0, 1.0}) {
        const Picture ours = held("dissolution", {{"metal", metal}, {"wisps", 0}, {"particles", 500}, {"loose", 0}});
        int wrong = 0;
        for (std::size_t at = 3; at < plain.rgba.size(); at += 4)
            wrong += std::abs(ours.rgba[at] - plain.rgba[at]) > 100 ? 1 : 0;
        EXPECT_LT(wrong, 20) << metal;
    }
}

TEST(DissolutionChanges, AWordThatIsSkippedBurnsAwayAndDoesNotVanish) {
    Scene scene = with_track(scene_of("dissolution", {"HARBOUR", "I"}, {{"opening", 0}}), {});
    scene.size = {640, 360};
    scene.events = {{30, Cue{1}}};
    Rig rig(cpu(), scene);
    EXPECT_EQ(rig.at(0.53).reading("passage"), 1);
    EXPECT_TRUE(rig.shows("HARBOUR"));
    EXPECT_FALSE(rig.at(0.9).shows("HARBOUR"));
}

TEST(DissolutionAutoplay, KeepsEveryPassageAndTheFinaleLegibleForASecond) {
    const std::vector<std::string> shown{"Stay", "a little", "longer", "Stay a little longer"};
    for (const Size size : {landscape, portrait}) {
        Scene scene = scene_of("dissolution", {shown.begin(), shown.end() - 1});
        scene.size = size;
        Rig rig(cpu(), scene);
        for (int passage = 0; passage < 4; ++passage) {
            EXPECT_GE(seconds_legible(rig, passage, shown[passage], 1.0), 1.0) << shown[passage];
        }
    }
}

TEST(DissolutionLabels, TheCaptionComesWithTheFinaleAndTheHintWaitsForTheVisitor) {
    const Scene scene = scene_of("dissolution", {"ONE", "TWO"}, {{"caption", "written in water"}, {"hint", true}});
    const Rect foot{0.2F, 0.73F, 0.6F, 0.27F};
    EXPECT_TRUE(can_read(cropped(Rig::poster(cpu(), scene, 2).frame(), foot), "written in water"));

    Rig rig(cpu(), with_track(scene, {{5.0, Vec2{0.0F, 0.0F}}}));
    const Picture waiting = cropped(rig.at(4.9).frame(), foot);
    EXPECT_TRUE(can_read(waiting, "pointer through the words"));
    EXPECT_FALSE(can_read(waiting, "water"));
    EXPECT_FALSE(can_read(cropped(rig.at(7.5).frame(), foot), "pointer"));
}

// The caption is in the picture too, so it must not blink.
TEST(DissolutionChanges, ATinyChangeOfLayoutInAHoldHardlyChangesThePicture) {
    for (const bool is_title : {false, true}) {
        Scene scene =
            with_track(scene_of("dissolution", {"HARBOUR"},
                                {{"opening", 0}, {"tracking", 0.1}, {"weight", 700}, {"caption", "written in water"}}),
                       {});
        scene.size = {480, 270};
        if (is_title) scene.title = {.in = 0.2, .hold = 3.0, .out = 0.2};
        const Picture usual = Rig(cpu(), scene).at(1.7).frame();
        for (const auto& [name, value] :
             Value::Object{{"tracking", 0.101}, {"box", "0.15,0.3101,0.7,0.44"}, {"weight", 701}}) {
            scene.events = {{ticks_until(1.5), ParamChange{name, value}}};
            const Picture changed = Rig(cpu(), scene).at(1.7).frame();
            EXPECT_GT(decibels_on_ink(usual, changed), 40.0) << name << (is_title ? " in a title" : "");
            EXPECT_FALSE(same_bytes(usual, changed)) << name;
        }
    }
}

TEST(DissolutionChanges, NewWordsAreLegibleAtOnceWhenPausedWithAPlumeInTheAir) {
    for (const double opening : {0.0, 2.5}) {
        Scene scene = with_track(scene_of("dissolution", {"HARBOUR"}, {{"opening", opening}, {"heat_radius", 1}}),
                                 {{2.0, Vec2{0.5F, 0.5F}}, {3.0, Vec2{0.5F, 0.5F}}, {3.01, {}}});
        scene.size = {640, 360};
        Rig rig(cpu(), scene, {.live = true});
        ASSERT_GT(rig.at(3.05).reading("displaced"), 0.9);
        ASSERT_TRUE(rig->send(TextChange{{"WINTER"}}));
        rig->show_changes();
        EXPECT_TRUE(rig.shows("WINTER")) << opening;
    }
}

}  // namespace
}  // namespace wm
