// What a person sees on Vapor's window.
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

Device& cpu() { return test_device(DeviceKind::cpu); }

class VaporPictures : public OnEachDevice {};
WM_ON_EACH_DEVICE(VaporPictures);

Scene as_overlay(Scene scene) {
    scene.background.kind = Background::Kind::transparent;
    return scene;
}

template <typename Test>
double count_pixels(const Picture& picture, const Test& test) {
    int count = 0;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) count += test(pixel_at(picture, x, y)) ? 1 : 0;
    }
    return count;
}

TEST_P(VaporPictures, WordsShowOnlyWhereTheBreathPassedAndThenDryAway) {
    const Scene scene =
        scene_of("vapor", {"WARM", "COLD"}, {{"breath_radius", 0.11}, {"breath_rate", 4}, {"fog_delay", "never"}});
    const Vec2 left{0.1F, 0.27F};
    const Vec2 right{0.8F, 0.27F};
    Rig rig(device(),
            with_track(scene, {{0.2, left}, {1.0, right}, {1.8, left}, {2.6, right}, {3.4, left}, {3.4, {}}}));
    EXPECT_TRUE(shows_nothing_of(rig.at(0.1).frame(), "WARMCOLD"));

    const Picture wet = rig.at(3.4).frame();
    EXPECT_TRUE(rig.shows("WARM", wet));
    EXPECT_TRUE(shows_nothing_of(wet, "COLD"));

    EXPECT_TRUE(shows_nothing_of(rig.at(8.4).frame(), "WARMCOLD"));
}

TEST(VaporPicture, AutoplayHoldsEachPassageOfTheSampleForASecond) {
    const std::vector<std::string>& sample = required(find_effect("vapor"))->sample.passages;
    Rig rig(cpu(), scene_of("vapor", {}));
    for (std::size_t passage = 0; passage < sample.size(); ++passage) {
        EXPECT_GE(seconds_legible(rig, static_cast<int>(passage), sample[passage], 1.0), 1.0) << sample[passage];
    }
}

TEST(VaporPicture, IdleFogBringsOutTheWords) {
    Scene scene = scene_of("vapor", {"NOBODY HERE"});
    scene.pointer = PointerMode::none;
    EXPECT_TRUE(Rig(cpu(), scene).at(14.0).shows("NOBODY HERE"));
}

TEST(VaporPicture, NewWordsAreLegibleWhilePausedThoughThereAreFewerPassages) {
    Scene scene = scene_of("vapor", {"ONE", "TWO"});
    scene.size = {640, 360};
    scene.events = {{0, Cue{1}}, {1, KeyPress{"breathe"}}};
    Rig rig(cpu(), scene, {.live = true});
    ASSERT_TRUE(rig.at(0.2)->send(TextChange{{"HARBOUR"}}));
    rig->show_changes();
    EXPECT_TRUE(rig.shows("HARBOUR"));
}

TEST(VaporPicture, SmallTextIsLegibleOnAPhoneAndAt4K) {
    const std::string words = "Warm rooms make cold windows weep";
    Scene phone = scene_of("vapor", {words}, {{"text_size", 0.03}});
    phone.size = {375, 667};
    EXPECT_TRUE(Rig::poster(cpu(), phone).shows(words));

    // Its strokes are narrower than a cell of the moisture grid.
    Scene large = scene_of("vapor", {words}, {{"text_size", 0.018}});
    large.size = {3840, 2160};
    EXPECT_TRUE(Rig::poster(cpu(), large).shows(words));
}

TEST_P(VaporPictures, DropsShowThePictureBehindTheGlassUpsideDown) {
    // Red above the middle, and green below.
    auto behind = std::make_shared<Picture>(Picture::blank({64, 36}));
    for (std::size_t pixel = 0; pixel < behind->size.area(); ++pixel) {
        behind->rgba[4 * pixel + (pixel < behind->size.area() / 2 ? 0 : 1)] = 200;
        behind->rgba[4 * pixel + 3] = 255;
    }
    const auto green_above_the_middle = [&](double refraction) {
        Scene scene = scene_of("vapor", {"HHH"}, {{"refraction", refraction}, {"tint", 0}, {"fringe", 0}});
        scene.background.kind = Background::Kind::picture;
        const Picture frame = Rig(device(), scene, {.background = behind}).at(4.0).frame();
        return count_pixels(cropped(frame, {0.0F, 0.0F, 1.0F, 0.42F}),
                            [](Colour seen) { return seen.green > seen.red + 0.3F; });
    };
    EXPECT_EQ(green_above_the_middle(0.0), 0.0);
    EXPECT_GT(green_above_the_middle(0.45), 1000.0);
}

TEST(VaporPicture, SaturatedLettersThawByTheShareThatClearingAsks) {
    const auto thawed = [](double clearing) {
        // Small drops, so that much of the letter is bare.
        const Scene scene = scene_of(
            "vapor", {"HH"}, {{"clearing", clearing}, {"drop_size", 0.4}, {"merging", 0}, {"drips", 0}, {"mist", 0}});
        return count_pixels(Rig::poster(cpu(), as_overlay(scene)).frame(),
                            [](Colour seen) { return seen.alpha > 0.96F; });
    };
    const double none = thawed(0.0);
    EXPECT_NEAR((thawed(0.6) - none) / (thawed(1.0) - none), 0.6, 0.12);
}

TEST(VaporPicture, AWetLetterIsOnePoolUnlessMergingKeepsItsBeadsApart) {
    const auto pale_share = [](Value::Object params) {
        params.insert(params.end(), {{"lamps", 0}, {"drips", 0}});
        Scene scene = scene_of("vapor", {"I"}, std::move(params));
        scene.size = {640, 360};
        scene.title = {.in = 0.0};
        const Picture stroke = cropped(Rig(cpu(), scene).at(0.1).frame(), {0.49F, 0.25F, 0.02F, 0.4F});
        return count_pixels(stroke, [](Colour seen) { return seen.red > 0.45F; }) /
               static_cast<double>(stroke.size.area());
    };
    EXPECT_LT(pale_share({}), 0.02);
    EXPECT_GT(pale_share({{"merging", 0}}), 0.1);
}

TEST_P(VaporPictures, ATrailShowsTheViewSharplyWhereTheFrostHidesIt) {
    // Level stripes of red and green, each four pixels high.
    auto behind = std::make_shared<Picture>(Picture::blank({640, 360}));
    for (std::size_t pixel = 0; pixel < behind->size.area(); ++pixel) {
        behind->rgba[4 * pixel + pixel / 640 / 4 % 2] = 200;
        behind->rgba[4 * pixel + 3] = 255;
    }
    const auto stripes_seen = [&](double drips) {
        Scene scene = scene_of("vapor", {"MELT"}, {{"box", "0.1,0.05,0.8,0.35"}, {"drips", drips}, {"detail", "low"}});
        scene.size = behind->size;
        scene.background.kind = Background::Kind::picture;
        const Picture frame = Rig(device(), scene, {.background = behind}).at(4.0).frame();
        // Pixels below the word that have their own stripe's colour, less those that have the other.
        int agreeing = 0;
        for (int y = 170; y < 360; ++y) {
            for (int x = 0; x < 640; ++x) {
                const Colour seen = pixel_at(frame, x, y);
                if (std::abs(seen.red - seen.green) > 0.4F)
                    agreeing += (seen.red > seen.green) == (y / 4 % 2 == 0) ? 1 : -1;
            }
        }
        return agreeing;
    };
    EXPECT_EQ(stripes_seen(0.0), 0);
    EXPECT_GT(stripes_seen(8.0), 100);
}

Scene in_cinema(Value::Object params = {}) {
    Scene scene = scene_of("vapor", {"RAIN"}, std::move(params));
    scene.preset = "cinema";
    scene.size = thumbnail;
    scene.title = {.in = 0.2, .hold = 1.0, .out = 0.2};
    return scene;
}

TEST(VaporPicture, OnlyBreathCatchesTheBacklight) {
    Rig lit(cpu(), in_cinema());
    Rig unlit(cpu(), in_cinema({{"backlight", 0}}));
    const Rect above_the_word{0.3F, 0.2F, 0.4F, 0.05F};
    const auto light_at = [&](Rig& rig, double time) {
        return mean_luminance(cropped(rig.at(time).frame(), above_the_word));
    };
    EXPECT_NEAR(light_at(lit, 0.0), light_at(unlit, 0.0), 0.005);
    EXPECT_GT(light_at(lit, 0.4), light_at(unlit, 0.4) + 0.15);
}

TEST(VaporPicture, RainAndTrafficMoveDuringATitleAndLeaveThePaneAsTheyFoundIt) {
    const auto held = [](Value::Object params) { return Rig(cpu(), in_cinema(std::move(params))).at(1.0).frame(); };
    const Picture whole = held({});
    EXPECT_FALSE(same_bytes(whole, held({{"traffic", 0}})));
    EXPECT_FALSE(same_bytes(whole, held({{"rain", 0}})));

    Rig rig(cpu(), in_cinema());
    const Picture first = rig.frame();
    EXPECT_TRUE(same_bytes(first, rig.at(1.4).frame()));
}

TEST(VaporPicture, EveryPresetDiffersFromEveryOtherInAThumbnail) {
    std::vector<Picture> posters;
    for (const char* preset : {"", "cinema", "morning", "midnight", "downpour"}) {
        Scene scene = in_cinema();
        scene.preset = preset;
        const Picture poster = Rig(cpu(), scene).at(0.3).frame();
        for (const Picture& other : posters) EXPECT_GT(mean_difference(poster, other), 15.0) << preset;
        posters.push_back(poster);
    }
}

TEST(VaporPicture, DripsRunFromWetLettersAndLeaveTrails) {
    const auto water_below_the_word = [](double drips) {
        const Scene scene = scene_of("vapor", {"MELT"}, {{"box", Value::Array{0.2, 0.1, 0.6, 0.25}}, {"drips", drips}});
        const Picture below = cropped(Rig::poster(cpu(), as_overlay(scene)).frame(), {0.0F, 0.55F, 1.0F, 0.45F});
        return count_pixels(below, [](Colour seen) { return seen.alpha > 0.3F; });
    };
    EXPECT_EQ(water_below_the_word(0.0), 0.0);
    EXPECT_GT(water_below_the_word(8.0), 200.0);
}

TEST_P(VaporPictures, AnOverlayIsClearUntilBreathedOnAndThenHasLettersOfInkAndNothingFarAway) {
    const Scene scene =
        as_overlay(scene_of("vapor", {"LIVE"}, {{"box", Value::Array{0.05, 0.7, 0.4, 0.2}}, {"ink", "#e02020"}}));
    const auto is_drawn = [](Colour seen) { return seen.alpha > 0.0F; };
    EXPECT_EQ(count_pixels(Rig(device(), scene).frame(), is_drawn), 0.0);

    Scene fogged = scene;
    fogged.pointer = PointerMode::none;
    const Picture frame = Rig(device(), fogged).at(14.0).frame();
    EXPECT_EQ(count_pixels(cropped(frame, {0.0F, 0.0F, 1.0F, 0.5F}), is_drawn), 0.0);
    EXPECT_EQ(count_pixels(cropped(frame, {0.6F, 0.0F, 0.4F, 1.0F}), is_drawn), 0.0);
    const double solid = count_pixels(frame, [](Colour seen) { return seen.alpha > 0.96F; });
    const double inked =
        count_pixels(frame, [](Colour seen) { return seen.alpha > 0.96F && seen.red > 1.8F * seen.green; });
    EXPECT_GT(solid, 5000.0);
    EXPECT_GT(inked, 0.7 * solid);
}

Scene lower_third(Background::Kind background) {
    Scene scene = scene_of("vapor", {"Night Market"}, {{"box", "0.06,0.74,0.5,0.14"}, {"align", "left"}});
    scene.size = thumbnail;
    scene.title = {.in = 0.2, .hold = 0.6, .out = 0.2};
    scene.background.kind = background;
    return scene;
}

TEST_P(VaporPictures, ATitleOverAPictureLeavesTheRestOfItUntouched) {
    auto behind = std::make_shared<Picture>(Picture::blank(thumbnail));
    for (std::size_t at = 0; at < behind->rgba.size(); ++at)
        behind->rgba[at] = static_cast<std::uint8_t>(at % 4 == 3 ? 255 : at * 37 % 251);
    Rig rig(device(), lower_third(Background::Kind::picture), {.background = behind});
    const Rect title{0.0F, 0.55F, 0.7F, 0.45F};
    for (const double time : {0.1, 0.5, 0.9}) {
        const Picture frame = rig.at(time).frame();
        EXPECT_TRUE(same_bytes(blanked(frame, title), blanked(*behind, title))) << time;
        EXPECT_FALSE(same_bytes(frame, *behind)) << time;
    }
}

TEST(VaporPicture, TheDryFrostedPaneShowsBetweenTitles) {
    Scene scene = lower_third(Background::Kind::backdrop);
    const Picture after = Rig(cpu(), scene).at(1.0).frame();
    scene.title = {};
    scene.params.emplace_back("mist", 0);  // some of which stays on dry glass
    EXPECT_TRUE(same_bytes(after, Rig(cpu(), scene).frame()));
    EXPECT_GT(mean_luminance(after), 0.3);  // the bare street is dark
}

}  // namespace
}  // namespace wm
