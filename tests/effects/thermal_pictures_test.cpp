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
    const Track dwell{{0.0, Vec2{0.5F, 0.85F}}, {2.5, {}}};
    Rig rig(device(), warmed("WARM", dwell, {{"hidden_text", "secret word"}, {"detail", "low"}}));
    Rig without(device(), warmed("WARM", dwell, {{"detail", "low"}}));
    EXPECT_TRUE(same_bytes(rig.at(0.4).frame(), without.at(0.4).frame()));
    EXPECT_TRUE(rig.at(2.4).shows("secret word"));
    EXPECT_TRUE(same_bytes(rig.at(3.3).frame(), without.at(3.3).frame()));
}

TEST(ThermalHiddenLine, IsTheHottestThingInItsSpotAndHasNoWhiteDiscBehindIt) {
    Scene scene = warmed("WARM", {{0.0, Vec2{0.5F, 0.85F}}}, {{"hidden_text", "secret word"}});
    const Picture spot = cropped(Rig(cpu(), scene).at(2.4).frame(), {0.44F, 0.77F, 0.12F, 0.16F});
    std::vector<float> lights;
    for (int y = 0; y < spot.size.height; ++y) {
        for (int x = 0; x < spot.size.width; ++x) lights.push_back(luminance(pixel_at(spot, x, y)));
    }
    std::ranges::sort(lights);
    EXPECT_LT(lights[lights.size() / 2], 0.3F);
    EXPECT_GT(lights[lights.size() * 19 / 20], 0.75F);
}

TEST(ThermalHold, AirWaversAboveTheLettersAndNotBelowThem) {
    const auto held = [](double shimmer) {
        Scene scene = scene_of("thermal", {"WARM"}, {{"shimmer", shimmer}, {"box", "0.1,0.35,0.8,0.3"}});
        scene.size = thumbnail;
        scene.title = {.in = 0.0, .hold = 1.0};
        return Rig(cpu(), scene).at(0.2).frame();
    };
    const auto change_in = [with = held(1.0), without = held(0.0)](float top) {
        return mean_difference(cropped(with, {0.3F, top, 0.4F, 0.1F}), cropped(without, {0.3F, top, 0.4F, 0.1F}));
    };
    EXPECT_GT(change_in(0.24F), 3.0);
    EXPECT_LT(change_in(0.72F), 0.3);
}

TEST(ThermalCinema, RaisedLettersLeaveNoTraceOnAColdPlate) {
    const auto cold_frame = [](const std::string& text) {
        Scene scene = warmed(text, {}, {{"detail", "low"}});
        scene.preset = "cinema";
        scene.size = thumbnail;
        return Rig(cpu(), scene).at(0.1).frame();
    };
    EXPECT_TRUE(same_bytes(cold_frame("WARM"), cold_frame("FROST")));
}

TEST(ThermalCinema, TiltedTextIsTallerAtItsNearEndAndStaysCentred) {
    for (const double tilt : {-25.0, 25.0}) {
        Scene scene = scene_of("thermal", {"HHHHHH"}, {{"tilt", tilt}, {"ink", "#00ff00"}, {"unevenness", 0}});
        scene.size = thumbnail;
        scene.title = {.in = 0.0, .hold = 1.0};
        const Picture frame = Rig(cpu(), scene).frame();
        std::vector<int> heights;  // of the columns that have ink
        std::vector<int> columns;
        for (int x = 0; x < frame.size.width; ++x) {
            int inked = 0;
            for (int y = 0; y < frame.size.height; ++y) inked += pixel_at(frame, x, y) == rgb(0x00FF00) ? 1 : 0;
            if (inked == 0) continue;
            heights.push_back(inked);
            columns.push_back(x);
        }
        ASSERT_GT(heights.size(), 100U);
        EXPECT_NEAR(columns.front() + columns.back(), frame.size.width, 12) << "it is centred";
        const auto tallest = [&](std::size_t first) { return std::ranges::max(std::span(heights).subspan(first, 20)); };
        const int left = tallest(0);
        const int right = tallest(heights.size() - 20);
        EXPECT_GT(tilt > 0.0 ? left : right, 1.2 * (tilt > 0.0 ? right : left)) << "the near end is the taller";
    }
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

TEST(ThermalHud, ReadsTheTopOfItsScaleOnAPlateThatIsHotterStill) {
    const auto panel_with = [](double limit) {
        const Scene scene =
            warmed("WARM", {{0.0, Vec2{0.8F, 0.2F}}}, {{"hud", true}, {"heat_rate", 30}, {"heat_limit", limit}});
        return Rig(cpu(), scene).at(0.4).frame();
    };
    const Picture hottest = panel_with(3.0);
    EXPECT_TRUE(can_read(cropped(hottest, {0.022F, 0.848F, 0.11F, 0.052F}), "1200"));
    const Rect panel{0.02F, 0.84F, 0.17F, 0.13F};
    EXPECT_TRUE(same_bytes(cropped(hottest, panel), cropped(panel_with(1.25), panel))) << "the scale is the same";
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
