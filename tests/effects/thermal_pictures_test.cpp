// What a person sees of the plate.
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

class ThermalPictures : public OnEachDevice {};
WM_ON_EACH_DEVICE(ThermalPictures);

Device& cpu() { return test_device(DeviceKind::cpu); }

Scene warmed(const std::string& text, Track track, Value::Object params = {}) {
    params.emplace_back("intro", false);
    return with_track(scene_of("thermal", {text}, std::move(params)), std::move(track));
}

TEST_P(ThermalPictures, LettersAppearOnlyWhereThePointerPassed) {
    const Track over_the_first{{0.0, Vec2{0.12F, 0.5F}}, {0.9, Vec2{0.45F, 0.5F}}, {1.4, Vec2{0.12F, 0.5F}}};
    Rig rig(device(), warmed("WARM     FROST", over_the_first));
    EXPECT_TRUE(shows_nothing_of(rig.frame(), "WARM FROST"));
    const Picture frame = rig.at(1.4).frame();
    EXPECT_TRUE(rig.shows("WARM", frame));
    EXPECT_TRUE(shows_nothing_of(frame, "FROST"));
}

TEST_P(ThermalPictures, TheHiddenLineShowsOnlyAfterALongDwell) {
    Rig rig(device(), warmed("WARM", {{0.0, Vec2{0.5F, 0.85F}}, {2.5, {}}}, {{"hidden_text", "secret word"}}));
    const auto spot_at = [&](double time) { return cropped(rig.at(time).frame(), {0.36F, 0.7F, 0.28F, 0.3F}); };
    EXPECT_TRUE(shows_nothing_of(spot_at(0.4), "secret word"));
    EXPECT_TRUE(rig.at(2.4).shows("secret word"));
    EXPECT_TRUE(shows_nothing_of(spot_at(3.3), "secret word"));
}

TEST(ThermalIntro, ACometTrailsThenTheTitleHoldsAndCools) {
    Rig rig(cpu(), with_track(scene_of("thermal", {"EARLY FROST"}), {}));
    EXPECT_TRUE(shows_nothing_of(rig.at(1.0).frame(), "FROST"));
    EXPECT_GT(rig.reading("peak"), 0.4);
    for (const double time : {3.5, 5.0}) EXPECT_TRUE(rig.at(time).shows("EARLY FROST")) << time;
    EXPECT_TRUE(shows_nothing_of(rig.at(7.0).frame(), "EARLY FROST"));
}

TEST(ThermalAutoplay, KeepsEveryPassageLegibleForASecond) {
    const std::vector<std::string> passages{"OPEN LATE", "Come in from the cold and stay"};
    for (const Size size : {landscape, portrait}) {
        Scene scene = scene_of("thermal", passages);
        scene.size = size;
        Rig rig(cpu(), scene);
        for (int passage = 0; passage < 2; ++passage) {
            EXPECT_GE(seconds_legible(rig, passage, passages[passage], 1.0), 1.0) << passages[passage];
        }
    }
}

TEST(ThermalRamp, RunsFromDarkThroughVioletAndOrangeToWhite) {
    const Picture frame = Rig(cpu(), warmed(".", {{0.0, Vec2{0.2F, 0.5F}}})).at(3.0).frame();
    std::string bands;
    for (int x = 0; x <= 256; ++x) {
        const Oklch colour = to_oklch(pixel_at(frame, x, 360));
        const bool vivid = colour.chroma > 0.14F;
        char band = colour.lightness > 0.95F ? 'W' : ' ';
        if (vivid && colour.hue > 290.0F && colour.hue < 325.0F) band = 'V';
        if (vivid && colour.hue > 35.0F && colour.hue < 65.0F) band = 'O';
        bands += band;
    }
    const auto start_of = [&](char band) { return bands.find(std::string(8, band)); };
    EXPECT_LT(start_of('V'), start_of('O')) << bands;
    EXPECT_LT(start_of('O'), start_of('W')) << bands;
    EXPECT_NE(start_of('W'), std::string::npos) << bands;
}

TEST(ThermalHud, ShowsTheProbeWithEnoughContrastOverWhiteHeat) {
    for (const char* preset : {"", "paper"}) {
        Scene scene = warmed("WARM", {{0.0, Vec2{0.1F, 0.9F}}}, {{"hud", true}});
        scene.preset = preset;
        Rig rig(cpu(), scene);
        const Picture figures = cropped(rig.at(6.0).frame(), {0.022F, 0.848F, 0.11F, 0.052F});
        EXPECT_TRUE(can_read(figures, std::to_string(std::lround(10.0 * rig.reading("probe_celsius"))))) << preset;

        std::vector<Colour> colours;
        for (int y = 0; y < figures.size.height; ++y) {
            for (int x = 0; x < figures.size.width; ++x) colours.push_back(pixel_at(figures, x, y));
        }
        std::ranges::sort(colours, {}, luminance);
        const Colour ground = colours[colours.size() / 2];
        const std::size_t strokes = colours.size() / 25;  // the ink is at one end or the other
        EXPECT_GE(std::max(contrast(colours[strokes], ground), contrast(colours[colours.size() - strokes], ground)),
                  4.5F);
    }
}

TEST(ThermalHud, ComesAndGoesWithATitle) {
    Scene scene = scene_of("thermal", {"WARM"}, {{"hud", true}});
    scene.size = thumbnail;
    scene.title = {.in = 0.3, .hold = 0.4, .out = 0.3};
    scene.background.kind = Background::Kind::transparent;
    Rig rig(cpu(), scene);
    EXPECT_EQ(mean_alpha(rig.frame()), 0.0);
    EXPECT_GT(pixel_at(rig.at(0.5).frame(), 14, 150).alpha, 0.9F);
    EXPECT_LT(pixel_at(rig.at(0.97).frame(), 14, 150).alpha, 0.2F);
}

}  // namespace
}  // namespace wm
