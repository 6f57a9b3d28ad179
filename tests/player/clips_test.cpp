// Each title is a clip of its own, and the compositor touches nothing else.
#include <gmock/gmock.h>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

constexpr Size small{160, 90};
const TitleTimes quick{.in = 0.3, .hold = 0.8, .out = 0.3};
const Value::Object third{{"box", "0.06,0.74,0.5,0.14"}, {"align", "left"}};

class Clips : public ForEachEffect {
  protected:
    // A title every 1.8 s.
    static Scene captions(int count) {
        Scene made = title(small, quick, {});
        for (int number = 0; number < count; ++number) {
            made.text.emplace_back("Line " + std::to_string(number), TitleTimes{.at = 1.8 * number});
        }
        return made;
    }
};
WM_FOR_LIGHT_EFFECTS_FIRST(Clips);

TEST_P(Clips, ASeekSimulatesOnlyTheTitleThatItLandsIn) {
    Rig rig(cpu(), captions(2000));
    EXPECT_EQ(rig.at(1.8 * 1966 + 0.5).reading("passage"), 1966);
    EXPECT_GT(mean_alpha(rig.frame()), 0.0);
    EXPECT_EQ(rig->ticks_run(), 31);

    EXPECT_EQ(mean_alpha(rig.at(1.8 * 1990 + 1.6).frame()), 0.0);
    EXPECT_EQ(rig->ticks_run(), 31) << "nothing runs between titles";
    for (const Described& reading : info().readings) EXPECT_NE(rig->readings().find(reading.name), nullptr);
}

// With all that a late title could have inherited: beats, keys, a pointer, a change of parameter and the hint.
TEST_P(Clips, ALateTitleIsTheSameSoughtAsPlayed) {
    Scene busy = with_track(captions(8), {{0.5, Vec2{0.3F, 0.5F}}, {14.0, Vec2{0.7F, 0.5F}}});
    busy.params = {{"hint", true}, {"hud", true}};
    busy.events = {{40, Click{{0.5F, 0.5F}}}, {70, ParamChange{"tracking", 0.1}}};
    for (const Action& action : info().actions) {
        if (action.name != next_action.name) busy.events.push_back({100, KeyPress{std::string(action.name)}});
    }
    PlayerOptions music{.sound_length = 20.0};
    for (TickIndex tick = 5; tick < 745; tick += 12) music.beats.push_back({tick, Beat{}});
    const double late = 1.8 * 7 + 0.41;

    Rig played(cpu(), busy, music);
    played->play_to(late);
    Rig cold(cpu(), busy, music);
    EXPECT_TRUE(same_bytes(played.frame(), cold.at(late).frame()));
    EXPECT_TRUE(played->readings() == cold->readings());
}

TEST_P(Clips, ATitleLeavesTheRestOfAPictureUntouched) {
    const auto picture = std::make_shared<Picture>(Picture::blank(small));
    for (std::size_t at = 0; at < picture->rgba.size(); ++at)
        picture->rgba[at] = at % 4 == 3 ? 255 : scramble(at) % 256;
    Scene over = title(small, quick);
    over.background = {Background::Kind::picture, {}, "noise.png"};
    over.params = third;
    Rig rig(cpu(), over, {.background = picture});
    for (const double time : {0.15, 0.7, 1.25}) {
        const Picture frame = rig.at(time).frame();
        EXPECT_FALSE(same_bytes(frame, *picture)) << time;
        const Rect near{0.0F, 0.55F, 0.7F, 0.45F};
        EXPECT_TRUE(same_bytes(blanked(frame, near), blanked(*picture, near))) << time;
    }
}

TEST_P(Clips, TextThatChangesDuringAPauseIsShown) {
    for (Scene each : {scene({640, 360}, {"HARBOUR"}), title({640, 360}, quick)}) {
        each.background = {};
        for (const double time : {0.1, 3.0}) {
            Rig rig(cpu(), each, {.live = true});
            ASSERT_TRUE(rig.at(time)->send(TextChange{{"WINTER"}}));
            rig->show_changes();
            EXPECT_TRUE(rig.shows("WINTER")) << (each.has_titles() ? "a title" : "untimed") << " at " << time;
            EXPECT_EQ(rig->time(), time);
        }
    }
}

// So the same frame comes of any curve that ends on the same value.
TEST_P(Clips, AParameterThatNeedsOnlyARedrawLeavesTheSimulationAlone) {
    Scene plain = by_hand({96, 54});
    Scene animated = plain;
    for (const Param& param : info().params) {
        const bool is_number = param.type == wm::ParamType::number;
        if (param.change() != OnChange::redraw || (!is_number && param.type != wm::ParamType::colour)) continue;
        const Value last = is_number ? Value(mix(param.spec.range.min, param.spec.range.max, 0.5F)) : Value("#c08040");
        plain.params.emplace_back(param.name, last);
        animated.curves.push_back(
            {std::string(param.name), {{0.0, is_number ? Value(param.spec.range.min) : Value("blue")}, {3.0, last}}});
    }
    Rig rig(cpu(), animated);
    EXPECT_FALSE(same_bytes(rig.at(1.5).frame(), Rig(cpu(), plain).at(1.5).frame()));
    EXPECT_TRUE(same_bytes(rig.at(3.2).frame(), Rig(cpu(), plain).at(3.2).frame()));
}

TEST_P(Clips, ACurveMovesTheTextAndCanBeSoughtThrough) {
    Scene moving = title({480, 270}, {.in = 0.0, .hold = 3.0, .out = 0.0});
    moving.curves = {{"box", {{0.1, "0.05,0.1,0.5,0.3"}, {0.4, "0.45,0.6,0.5,0.3"}}}};
    Rig rig(cpu(), moving, {.checkpoint_bytes = 32 << 20});
    EXPECT_TRUE(rig.shows("HARBOUR", blanked(rig.frame(), {0.0F, 0.5F, 1.0F, 0.5F})));
    const Picture on_the_way = rig.at(0.3).frame();
    const Picture later = rig.at(0.7).frame();
    EXPECT_TRUE(rig.shows("HARBOUR", blanked(rig.at(2.0).frame(), {0.0F, 0.0F, 1.0F, 0.5F})));
    EXPECT_TRUE(same_bytes(later, rig.at(0.7).frame())) << "from a checkpoint";
    EXPECT_TRUE(same_bytes(on_the_way, rig.at(0.3).frame())) << "from the start";
}

TEST_P(Clips, BloomOnlyAddsLightAndEveryDetailIsLegible) {
    Scene held = title({480, 270}, {.in = 0.0, .hold = 1.0});
    const Picture plain = Rig(cpu(), held).at(0.1).frame();
    held.params = {{"bloom", 1}};
    const Picture glowing = Rig(cpu(), held).at(0.1).frame();
    EXPECT_GT(mean_alpha(glowing), 1.05 * mean_alpha(plain));
    for (std::size_t at = 0; at < plain.rgba.size(); ++at) {
        ASSERT_GE(glowing.rgba[at] + 1, plain.rgba[at]);
        ASSERT_LE(glowing.rgba[at], glowing.rgba[at | 3U]);
    }
    EXPECT_GT(decibels_on_ink(glowing, Rig(gl(), held).at(0.1).frame()), 25.0);

    for (const char* detail : {"low", "high"}) {
        held.params = {{"detail", detail}};
        Rig rig(cpu(), held);
        EXPECT_TRUE(rig.shows("HARBOUR", laid_over(rig.at(0.1).frame(), rgb(0x101418)))) << detail;
    }
}

TEST(Clip, ALatePassageThatItsEffectRefusesIsNamedOnOpening) {
    Scene scene = scene_of("sidechain", std::vector<std::string>(500, "Fine"));
    scene.title = quick;
    scene.text[450] = std::string(401, 'a');
    const auto opened = ScenePlayer::open(scene, services_on(test_device(DeviceKind::cpu)));
    ASSERT_FALSE(opened);
    EXPECT_THAT(opened.error().message, testing::HasSubstr("passage 451"));
}

TEST(Clip, AutoplayTakesOverFromStandInTitlesAtThePassageThatIsDue) {
    Scene scene =
        scene_of("dissolution", {"Ab", "Cd"},
                 {{"particles", 500}, {"finale", "The long long finale that takes a good while to read and more"}});
    scene.duration = 6.0;
    scene.events = {{198, ParamChange{"finale", ""}}};
    EXPECT_EQ(Rig(test_device(DeviceKind::cpu), scene).at(5.0).reading("passage"), 1);
}

TEST(Clip, TheNextKeyWorksInTheFirstTickAndNothingIsAtHomeBetweenTitles) {
    Scene scene = scene_of("dissolution", {"a", "b"}, {{"particles", 500}});
    scene.title = quick;
    scene.events = {{0, KeyPress{"next"}}};
    Rig rig(test_device(DeviceKind::cpu), scene);
    EXPECT_EQ(rig.at(0.1).reading("passage"), 1);
    EXPECT_EQ(rig.at(2.0).reading("displaced"), 1.0);
}

TEST(Clip, WithNoStoryPassagesTakeTurnsAndALoneOneStays) {
    Scene scene = with_track(scene_of("bounce", {"HARBOUR", "WINTER"}), {});
    scene.size = {640, 360};
    Rig two(test_device(DeviceKind::cpu), scene);
    EXPECT_TRUE(two.at(2.0).shows("HARBOUR"));
    EXPECT_TRUE(two.at(6.0).shows("WINTER"));
    EXPECT_TRUE(two.at(10.0).shows("HARBOUR"));

    scene.text = {"HARBOUR"};
    scene.pointer = PointerMode::autoplay;
    Rig one(test_device(DeviceKind::cpu), scene, {.live = true});
    for (const double later : {0.3, 0.55, 0.8}) EXPECT_TRUE(one.at(one->length() + later).shows("HARBOUR"));
}

}  // namespace
}  // namespace wm
