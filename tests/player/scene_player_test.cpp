// What the player does for any effect, shown on the plate.
#include <gmock/gmock.h>

#include <filesystem>

#include "platform/json.hpp"
#include "platform/scene_file.hpp"
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Device& cpu() { return test_device(DeviceKind::cpu); }

Scene plate(Value::Object params = {}) {
    params.emplace_back("intro", false);
    Scene scene = scene_of("thermal", {"One", "Two"}, std::move(params));
    scene.size = thumbnail;
    return scene;
}

Value pointer_of(Rig& rig) { return *rig->readings().find("pointer"); }

void play(Rig& rig, double seconds) {
    for (int frame = 0; frame < seconds * 20.0; ++frame) rig.play(0.05);
}

TEST(ScenePlayer, TheFirstReleasedSceneFormatPlays) {
    const auto file = std::filesystem::path(WORDMATTER_TESTS_DIR) / "core/version-1.json";
    Scene scene = required(parse_scene(required(read_scene_document(file))));
    scene.size = thumbnail;
    Rig rig(cpu(), scene);
    EXPECT_EQ(rig->length(), 4.5);
    EXPECT_EQ(rig.at(1.0).reading("passage"), 1);
    EXPECT_GT(rig.reading("heat"), 0.0);
    EXPECT_EQ(rig.at(4.4).reading("passage"), 0);
    EXPECT_TRUE(pixel_at(rig.frame(), 0, 0) == rgb(0x102030));
}

TEST(ScenePlayer, SpeedScalesTheWholePerformance) {
    Scene quick = plate();
    quick.speed = 2.0;
    Rig usual(cpu(), plate());
    Rig doubled(cpu(), quick);
    EXPECT_EQ(doubled->length(), usual->length() / 2.0);
    EXPECT_TRUE(same_bytes(usual.at(1.0).frame(), doubled.at(0.5).frame()));
}

TEST(ScenePlayer, AutoplayYieldsToTheUserAndReturnsAfterAPause) {
    Rig rig(cpu(), plate(), {.live = true});
    const Value users = Value::Array{0.125, 0.875};
    play(rig, 0.5);
    EXPECT_FALSE(pointer_of(rig).is_null());
    rig->point(Vec2{0.125F, 0.875F});
    play(rig, 4.5);
    EXPECT_TRUE(pointer_of(rig) == users);
    play(rig, 1.2);
    EXPECT_FALSE(pointer_of(rig).is_null() || pointer_of(rig) == users);
}

TEST(ScenePlayer, AdvancingSignalsEachPassageAndTheEndButSeekingIsSilent) {
    Rig rig(cpu(), plate(), {.live = true});
    std::vector<std::string> heard;
    while (rig->time() < rig->length() + 0.2) {
        rig.play(0.1);
        for (const OutputEvent& event : rig->output_events())
            heard.push_back(std::string(event.name) + " " + to_json(event.detail));
    }
    EXPECT_THAT(heard, ElementsAre("passage 0", "passage 1", "ended null", "passage 0"));
    EXPECT_TRUE(rig.at(0.5)->output_events().empty());
}

TEST(ScenePlayer, AScreenChoosesOnlyWhatTheUserHasNot) {
    const auto particles_on = [](Rig& rig, Size screen) {
        rig->fit_screen(screen);
        rig.play(0.02);
        return rig.reading("particles");
    };
    Rig rig(cpu(), scene_of("dissolution", {"One"}), {.live = true});
    EXPECT_EQ(particles_on(rig, {375, 667}), 12'000);
    EXPECT_EQ(particles_on(rig, {1280, 720}), 25'000);
    ASSERT_TRUE(rig->send(ParamChange{"particles", 900}));
    EXPECT_EQ(particles_on(rig, {375, 667}), 900);
}

TEST(ScenePlayer, WithNoPointerNothingIsWarmed) {
    Rig rig(cpu(), with_track(plate(), {}));
    rig->point(Vec2{0.5F, 0.5F});
    EXPECT_EQ(rig.at(0.5).reading("peak"), 0.0);
}

TEST(ScenePlayer, TheNextKeyGoesRoundThePassages) {
    Rig rig(cpu(), with_track(plate(), {}), {.live = true});
    for (const int expected : {1, 0}) {
        ASSERT_TRUE(rig->send(KeyPress{"next"}));
        rig.play(0.05);
        EXPECT_EQ(rig.reading("passage"), expected);
    }
}

TEST(ScenePlayer, ARefusedChangeNamesItsCauseAndChangesNothing) {
    Rig rig(cpu(), plate(), {.live = true});
    rig.at(0.5);
    const auto refusal = [&](InputEvent what) {
        const Status sent = rig->send(std::move(what));
        return sent ? "" : sent.error().message;
    };
    EXPECT_THAT(refusal(ParamChange{"halflife", 1}), HasSubstr("half_life"));
    EXPECT_THAT(refusal(ParamChange{"half_life", -2}), HasSubstr("out of range"));
    EXPECT_THAT(refusal(KeyPress{"nxt"}), HasSubstr("next"));
    EXPECT_THAT(refusal(Cue{2}), HasSubstr("use 0 to 1"));
    EXPECT_THAT(refusal(TextChange{{" "}}), HasSubstr("blank"));
    EXPECT_THAT(refusal(AspectChange{std::nanf("")}), HasSubstr("aspect"));
    EXPECT_TRUE(same_bytes(rig.at(0.8).frame(), Rig(cpu(), plate()).at(0.8).frame()));
}

TEST(ScenePlayer, ABadEventIsRefusedOnOpeningWithItsTime) {
    Scene scene = plate();
    scene.events.push_back({90, ParamChange{"glow", 99}});
    const auto opened = ScenePlayer::open(scene, services_on(cpu()));
    ASSERT_FALSE(opened);
    EXPECT_THAT(opened.error().message, HasSubstr("the event at 1.5 s: thermal.glow"));
}

TEST(ScenePlayer, AResizeKeepsTheState) {
    Rig rig(cpu(), with_track(plate(), {{0.0, Vec2{0.5F, 0.5F}}, {0.6, {}}}), {.live = true});
    const double peak = rig.at(0.7).reading("peak");
    ASSERT_TRUE(rig->send(AspectChange{1.2F}));
    rig.play(0.02);
    EXPECT_NEAR(rig.reading("peak") / peak, 1.0, 0.05);
}

TEST(ScenePlayer, APictureCoversTheFrameWithoutStretching) {
    // Three squares in a row; a square frame shows the middle one.
    auto picture = std::make_shared<Picture>(Picture::blank({96, 32}));
    for (std::size_t pixel = 0; pixel < picture->size.area(); ++pixel) {
        picture->rgba[4 * pixel + pixel % 96 / 32] = picture->rgba[4 * pixel + 3] = 255;
    }
    Scene scene = plate();
    scene.size = {64, 64};
    scene.background = {Background::Kind::picture, {}, "flag.png"};
    const Picture frame = Rig(cpu(), scene, {.background = picture}).frame();
    for (const int x : {2, 32, 61}) EXPECT_TRUE(pixel_at(frame, x, 10) == rgb(0x00FF00)) << x;
}

TEST(ScenePlayer, TextTooSmallToReadGetsOneWarning) {
    Scene scene = plate();
    scene.size = {32, 18};
    scene.text = {"Far too many words for this"};
    Rig rig(cpu(), scene);
    rig.frame();
    EXPECT_THAT(rig->take_warnings(), ElementsAre(HasSubstr("too small to read")));
    rig.frame();
    EXPECT_THAT(rig->take_warnings(), ElementsAre());
}

TEST(ScenePlayer, CharactersThatNoFontHasAreNamed) {
    Scene scene = plate();
    scene.text = {"a\xF4\x8F\xBF\xBD"};  // U+10FFFD, for private use
    EXPECT_THAT(Rig(cpu(), scene)->take_warnings(), ElementsAre(HasSubstr("no font has")));
}

}  // namespace
}  // namespace wm
