// How Vortex plays: its turns, passages, keys, events and refusals.
#include <gmock/gmock.h>

#include <set>

#include "effects/vortex/vortex.hpp"
#include "vortex_scenes.hpp"

namespace wm::vortex {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The details of all so far that have this name.
std::vector<std::string> events_of(Workbench& bench, std::string_view name) {
    std::vector<std::string> details;
    for (const OutputEvent& event : bench.outputs) {
        if (event.name == name) details.push_back(*event.detail.as<std::string>());
    }
    return details;
}

void press(Workbench& bench, std::initializer_list<const char*> actions) {
    for (const char* action : actions) bench.tick({}, std::array<InputEvent, 1>{KeyPress{action}});
}

std::string pattern_of(Workbench& bench) { return *bench.readings().find("pattern")->as<std::string>(); }

Size grid_in(const Scene& scene) { return Workbench(cpu(), scene).effect<Vortex>().grid.size(); }

const VortexText& text_in(Workbench& bench, int passage) {
    return vortex_text(*bench.effect().story->texts.at(passage));
}

TextMode mode_in(Workbench& bench, int passage) {
    return text_in(bench, passage).is_line ? TextMode::line : TextMode::shape;
}

std::string refusal_of(const Scene& scene) {
    const auto player = ScenePlayer::open(scene, services_on(cpu()));
    return player ? "" : player.error().message;
}

TEST(VortexPlay, ThereAreAboutTenThousandCellsInAnyShapeOfFrame) {
    Scene scene = scene_of("vortex", {"a"});
    for (const Size size : {landscape, portrait, Size{720, 720}, Size{1200, 200}}) {
        scene.size = size;
        const Size grid = grid_in(scene);
        EXPECT_NEAR(static_cast<double>(grid.area()), 10'000.0, 400.0) << size.aspect();
        EXPECT_NEAR(size.aspect() / grid.aspect(), 0.55, 0.01) << size.aspect();
    }
}

TEST(VortexPlay, DetailMultipliesTheRows) {
    const auto rows = [](const char* detail) {
        return grid_in(scene_of("vortex", {"a"}, {{"detail", detail}})).height;
    };
    EXPECT_NEAR(rows("low"), 0.5 * rows("normal"), 1.0);
    EXPECT_NEAR(rows("high"), 1.5 * rows("normal"), 1.0);
}

TEST(VortexPlay, ASmallScreenGetsGlyphsOfTenPixelsAndALargeOneKeepsItsCells) {
    const auto grid_on = [](Size screen) {
        Scene scene = scene_of("vortex", {"a"}, required(find_effect("vortex"))->for_screen(screen));
        scene.size = screen;
        return grid_in(scene);
    };
    for (const Size screen : {Size{375, 667}, Size{375, 211}, Size{800, 120}}) {
        EXPECT_GE(screen.extent().x / grid_on(screen).extent().x / figure_advance, 10.0F) << screen.height;
    }
    EXPECT_GT(grid_on({1920, 1080}).area(), 9600U);
}

TEST(VortexPlay, EveryPatternOfThePoolComesUpBeforeAnyComesAgain) {
    EXPECT_GE(pattern_count, 35);
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        std::set<int> all;
        std::set<std::string_view> rains;
        for (int turn = 0; turn < pattern_count; ++turn) {
            all.insert(pattern_in_turn(turn, {}, seed));
            rains.insert(name_of(pattern_in_turn(turn, Family{3}, seed)));
        }
        EXPECT_EQ(all.size(), pattern_names.size());
        EXPECT_FALSE(all.contains(hidden_pattern));
        EXPECT_THAT(rains, testing::AllOf(testing::SizeIs(6), testing::Each(testing::StartsWith("rain-"))));
    }

    Workbench bench(cpu(), small_scene({{"pattern_time", 1}}));
    bench.run(0.9);
    EXPECT_EQ(pattern_of(bench), "vortex-whirlpool");
    bench.run(0.2);
    EXPECT_EQ(pattern_of(bench), name_of(pattern_in_turn(1, {}, 1)));
}

TEST(VortexPlay, EachSeedOpensWithAnotherPattern) {
    std::set<int> firsts;
    std::set<int> first_rains;
    for (std::uint32_t seed = 0; seed <= openings.size(); ++seed) {
        EXPECT_LT(pattern_in_turn(0, {}, seed), pattern_count);
        firsts.insert(pattern_in_turn(0, {}, seed));
        first_rains.insert(pattern_in_turn(0, Family{3}, seed));
    }
    EXPECT_EQ(firsts.size(), openings.size());
    EXPECT_EQ(first_rains.size(), 6U);

    Scene scene = small_scene();
    scene.seed = 2;
    Workbench bench(cpu(), scene);
    EXPECT_EQ(pattern_of(bench), "spiral-sunflower");
}

TEST(VortexPlay, ALateTitleStartsWhereTheClockAndTheKeysHaveBroughtThePatterns) {
    Scene scene = small_scene({{"pattern_time", 2}}, {"a", "b"});
    scene.title = {.in = 0.2, .hold = 4.0, .out = 0.3};
    const auto pattern_at = [&](double time) {
        return *Rig(cpu(), scene).at(time)->readings().find("pattern")->as<std::string>();
    };
    EXPECT_EQ(pattern_at(5.9), name_of(pattern_in_turn(2, {}, 1)));
    EXPECT_EQ(pattern_at(6.1), name_of(pattern_in_turn(3, {}, 1)));
    // One press is in the first title, and one in the very tick that begins the second.
    for (const TickIndex tick : {30, 269}) scene.events.push_back({tick, KeyPress{"pattern"}});
    EXPECT_EQ(pattern_at(5.0), name_of(pattern_in_turn(4, {}, 1)));
}

TEST(VortexPlay, ASeventhRippleReplacesTheOldest) {
    VortexMotion motion;
    for (TickIndex tick = 0; tick < 7; ++tick) motion.launch({{}, tick, 1.0F});
    std::set<TickIndex> left;
    for (const VortexMotion::Ripple& ripple : motion.ripples) left.insert(ripple.began);
    EXPECT_THAT(left, ElementsAre(1, 2, 3, 4, 5, 6));

    Scene scene = small_scene();
    for (TickIndex tick = 0; tick < 7; ++tick) scene.events.push_back({10 * tick, Click{{0.5F, 0.5F}}});
    Rig rig(cpu(), scene);
    EXPECT_EQ(rig.at(0.4).reading("ripples"), 3);
    EXPECT_EQ(rig.at(1.1).reading("ripples"), 6);
    EXPECT_EQ(rig.at(2.6).reading("ripples"), 5);  // the second has ended too
    EXPECT_EQ(rig.at(3.5).reading("ripples"), 0);
}

TEST(VortexPlay, TheKonamiCodeShowsAPatternThatNoListHas) {
    Workbench bench(cpu(), small_scene({{"pattern", "spiral-coil"}, {"pattern_time", 1}}));
    press(bench, {"up", "up", "down", "down", "left", "right", "left", "right", "a", "b", "a"});
    EXPECT_EQ(pattern_of(bench), "spiral-coil");
    press(bench, {"up", "up", "up", "down", "down", "left", "right", "left", "right", "b", "a"});
    const std::string hidden = pattern_of(bench);
    EXPECT_EQ(std::ranges::count(pattern_names, hidden), 0);
    EXPECT_NE(refusal_of(small_scene({{"pattern", hidden}})), "");
    EXPECT_THAT(events_of(bench, "achievement"), ElementsAre("old-code"));
    bench.run(1.1);
    EXPECT_EQ(pattern_of(bench), "spiral-coil");
}

TEST(VortexPlay, AnAchievementIsNotRepeatedByTheNextTitle) {
    Scene titles = small_scene();
    titles.text = {"One", "Two"};
    titles.title = {.in = 0.1, .hold = 0.3, .out = 0.1};
    for (const TickIndex first : {10, 40}) {
        for (TickIndex click = 0; click < 6; ++click) titles.events.push_back({first + click, Click{{0.2F, 0.2F}}});
    }
    Rig rig(cpu(), titles);
    rig->play_to(1.0);
    EXPECT_EQ(std::ranges::count(rig->output_events(), "achievement", &OutputEvent::name), 1);
}

TEST(VortexPlay, EachAchievementComesOnceAndAutoplayEarnsNone) {
    Workbench bench(cpu(), small_scene());
    for (int again = 0; again < 2; ++again) {
        for (int click = 0; click < 6; ++click) bench.tick({}, std::array<InputEvent, 1>{Click{{0.2F, 0.2F}}});
        press(bench, {"kaleidoscope", "well", "well", "kaleidoscope"});
        bench.run(4.1, middle);
        const auto round_the_centre = [](int step) {
            const auto angle = static_cast<float>(step);
            return middle + Vec2{std::cos(angle), std::sin(angle)} * 0.3F;
        };
        for (int step = 0; step < 20; ++step) bench.tick(round_the_centre(step + 1), {}, round_the_centre(step));
        for (int pattern = 0; pattern < 12; ++pattern) press(bench, {"pattern"});
    }
    EXPECT_THAT(events_of(bench, "achievement"),
                ElementsAre("downpour", "full-stack", "eye-of-the-storm", "stirrer", "collector"));

    Scene performed = small_scene({{"kaleidoscope", true}, {"well", true}});
    performed.pointer = PointerMode::autoplay;
    Rig rig(cpu(), performed);
    while (rig->time() < 2.0 * rig->length()) {
        rig.play(0.1);
        EXPECT_EQ(std::ranges::count(rig->output_events(), "achievement", &OutputEvent::name), 0);
    }
}

TEST(VortexPlay, TheAccentIsAnnouncedAtTheStartAndAsItDrifts) {
    Workbench steady(cpu(), small_scene({{"accent", "#c08060"}}));
    steady.run(1.0);
    EXPECT_THAT(events_of(steady, "accent"), ElementsAre("#c08060"));

    Workbench drifting(cpu(), small_scene({{"accent", "#c08060"}, {"chromatic_drift", 60}}));
    drifting.run(1.01);
    const std::vector<std::string> accents = events_of(drifting, "accent");
    ASSERT_EQ(accents.size(), 5U);
    EXPECT_NEAR(to_oklch(*parse_colour(accents[4])).hue - to_oklch(*parse_colour(accents[0])).hue, 60.0F, 2.0F);
}

TEST(VortexPlay, AShortPassageIsAShapeAndALongOneALine) {
    const auto modes = [](Value::Object params) {
        Workbench bench(cpu(), scene_of("vortex", {"OPEN", "The last ferry leaves at dusk"}, std::move(params)));
        return std::pair{mode_in(bench, 0), mode_in(bench, 1)};
    };
    EXPECT_EQ(modes({}), std::pair(TextMode::shape, TextMode::line));
    EXPECT_EQ(modes({{"max_rows", 10}}), std::pair(TextMode::line, TextMode::line));
    EXPECT_EQ(modes({{"text_mode", "line"}}), std::pair(TextMode::line, TextMode::line));
    EXPECT_EQ(modes({{"text_mode", "shape"}}), std::pair(TextMode::shape, TextMode::shape));
}

TEST(VortexPlay, ALineFillsTheMiddleOfItsBoxUnlessItIsANote) {
    const std::string text = "The last ferry leaves at dusk";
    const auto last_ink = [](std::vector<std::string> texts, Value::Object params = {}) {
        Workbench bench(cpu(), scene_of("vortex", std::move(texts), std::move(params)));
        return bench.effect().story->texts.back()->ink;
    };
    const Rect alone = last_ink({text});
    EXPECT_LT(length(alone.centre() - middle), 0.02F);
    EXPECT_GT(alone.width, 1.2F);
    for (const Rect note : {last_ink({"OPEN", text}), last_ink({text}, {{"text_mode", "line"}})}) {
        EXPECT_GT(length(note.centre() - middle), 0.1F);
        EXPECT_LT(note.height, 0.05F);
    }
}

TEST(VortexPlay, ALineSettlesInItsScriptsReadingOrder) {
    for (const auto& [text, from_the_right] : {std::pair{"abcdefghijkl", false}, std::pair{"אבגדהוזחטיכל", true}}) {
        Workbench bench(cpu(), small_scene({{"text_mode", "line"}}, {text}));
        std::vector<Inscription::Letter> letters;
        inscribe({&text_in(bench, 0), {0.7F, 0.0F}, 1}, {}, {}, nullptr, letters);
        EXPECT_EQ(letters.front().stand_in.has_value(), from_the_right) << text;
        EXPECT_EQ(letters.back().stand_in.has_value(), !from_the_right) << text;
    }
}

TEST(VortexPlay, PassagesFollowOneAnotherWithNobodyThere) {
    Rig rig(cpu(), small_scene({{"scramble_time", 0.25}, {"legible_time", 0.3}, {"rest_time", 0.2}}, {"one", "two"}));
    for (const auto& [time, passage] : {std::pair{0.75, 0}, std::pair{1.1, 1}, std::pair{2.1, 0}}) {
        EXPECT_EQ(rig.at(time).reading("passage"), passage) << time;
    }
}

TEST(VortexPlay, NoPassageShowsInARestAndTheNextKeyGoesOnFromTheLast) {
    Scene scene = small_scene({{"scramble_time", 0.25}, {"legible_time", 0.3}, {"rest_time", 9}}, {"a", "b", "c"});
    for (const TickIndex tick : {60, 120}) scene.events.push_back({tick, KeyPress{"next"}});
    Rig rig(cpu(), scene);
    for (const int passage : {1, 2}) {
        EXPECT_EQ(*rig.at(passage - 0.1)->readings().find("passage"), Value());
        EXPECT_EQ(rig.at(passage + 0.1).reading("passage"), passage);
    }
}

TEST(VortexPlay, SevenLettersAreAShapeOnAPhone) {
    Scene scene = scene_of("vortex", {"HARBOUR"}, required(find_effect("vortex"))->for_screen({375, 667}));
    scene.size = {375, 667};
    Workbench bench(cpu(), scene);
    EXPECT_EQ(mode_in(bench, 0), TextMode::shape);
}

TEST(VortexPlay, LettersWithSidesMayBeASentenceAndAGivenFontWinsOverTheTypeface) {
    Workbench solid(cpu(), scene_of("vortex", {"The last ferry leaves at dusk"}, {{"depth", 0.1}}));
    EXPECT_EQ(mode_in(solid, 0), TextMode::shape);

    const auto proportions = [](const char* typeface, const char* font) {
        Scene scene = scene_of("vortex", {"HARBOUR"}, {{"typeface", typeface}});
        scene.font = font;
        Workbench bench(cpu(), scene);
        const Rect ink = text_in(bench, 0).shape().ink;
        return ink.width / ink.height;
    };
    EXPECT_LT(proportions("condensed", ""), 0.75F * proportions("mono", ""));
    EXPECT_EQ(proportions("condensed", "Manrope"), proportions("mono", "Manrope"));
}

TEST(VortexPlay, BadInputIsRefusedWithWhatWouldDo) {
    EXPECT_THAT(refusal_of(small_scene({{"pattern", "plaid"}})),
                testing::AllOf(HasSubstr(pattern_names.front()), HasSubstr(pattern_names.back())));
    EXPECT_THAT(refusal_of(small_scene({{"glyphs", " "}})), HasSubstr("vortex.glyphs: there is nothing to draw"));
    EXPECT_THAT(refusal_of(small_scene({}, {"a", std::string(620, 'x')})),
                HasSubstr("passage 2 has 620 characters, and 619 fit"));
    EXPECT_EQ(refusal_of(small_scene({}, {std::string(619, 'x')})), "");
}

}  // namespace
}  // namespace wm::vortex
