// What a person sees of Vortex.
#include <numeric>
#include <set>

#include "core/passages.hpp"
#include "effects/vortex/patterns.hpp"
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "vortex_scenes.hpp"

namespace wm::vortex {
namespace {

// The words have come and gone within a second.
Scene bare_field(Value::Object params, Size size = {640, 360}) {
    params.insert(params.end(),
                  {{"text_mode", "line"}, {"scramble_time", 0.05}, {"legible_time", 0.1}, {"rest_time", 600}});
    Scene scene = with_track(scene_of("vortex", {"."}, std::move(params)), {});
    scene.size = size;
    return scene;
}

// Words with no field round them, on nothing.
Scene bare_words(std::string text, Value::Object params = {}) {
    params.insert(params.end(), {{"brightness", 0}, {"backdrop", "transparent"}, {"ink", "white"}, {"stray", 0}});
    return scene_of("vortex", {std::move(text)}, std::move(params));
}

// The luminance of 32 × 18 blocks, each of some twenty cells.
std::vector<double> figure_of(const Picture& picture) {
    std::vector<double> blocks;
    for (int y = 0; y < 18; ++y) {
        for (int x = 0; x < 32; ++x) {
            const Vec2 at = Size{x, y}.extent() / Vec2{32.0F, 18.0F};
            blocks.push_back(mean_luminance(cropped(picture, {at.x, at.y, 1.0F / 32.0F, 1.0F / 18.0F})));
        }
    }
    return blocks;
}

double correlation(std::vector<double> first, std::vector<double> second) {
    for (std::vector<double>* values : {&first, &second}) {
        const double mean = std::reduce(values->begin(), values->end()) / static_cast<double>(values->size());
        for (double& value : *values) value -= mean;
    }
    const auto dot = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    return dot(first, second) / std::sqrt(dot(first, first) * dot(second, second));
}

// Round all pixels with any alpha, in canvas units.
Rect ink_of(const Picture& picture) {
    Vec2 low = picture.size.extent();
    Vec2 high;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            if (pixel_at(picture, x, y).alpha < 0.5F) continue;
            const Vec2 at = Size{x, y}.extent();
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::max(high.x, at.x + 1.0F), std::max(high.y, at.y + 1.0F)};
        }
    }
    const float pixel = 1.0F / picture.size.extent().y;
    return Rect{low.x, low.y, high.x - low.x, high.y - low.y}.scaled({pixel, pixel});
}

TEST(SlowVortexPictures, EachPassageIsLegibleForASecondUnderAutoplay) {
    for (const Size size : {landscape, portrait}) {
        Scene scene = scene_of("vortex", {});
        scene.size = size;
        Rig rig(cpu(), scene);
        for (int passage = 0; const std::string& text : rig->effect().sample.passages) {
            EXPECT_GE(seconds_legible(rig.at(0.0), passage++, text, 1.0), 1.0) << text << ", " << size.width << " wide";
        }
    }
}

TEST(VortexPictures, ALongPassageIsLegibleInSmallerLetters) {
    const std::string text = "The last ferry leaves at dusk, and the first comes back before anyone is awake";
    Scene scene = scene_of("vortex", {text}, {{"text_mode", "line"}, {"stray", 0}});
    scene.size = {1920, 1080};
    EXPECT_TRUE(Rig::poster(cpu(), scene).shows(text));
}

// As a page shows them under reduced motion: all the passages in one still.
TEST(VortexPictures, LongWordsAndPassagesAreLegibleInAStillOnAPhone) {
    const std::string passage =
        "the quick brown fox jumps over the lazy dog and keeps on running until night falls over the far hills";
    const std::vector<std::string> long_word{"Donaudampfschifffahrtsgesellschaftskapit"};
    for (const Size phone : {Size{375, 667}, Size{667, 375}}) {
        for (const std::vector<std::string>& passages : {std::vector(12, passage.substr(0, 100)), long_word}) {
            SCOPED_TRACE(testing::Message() << passages.size() << " passages, " << phone.width << " wide");
            Scene scene = scene_of("vortex", passages, required(find_effect("vortex"))->for_screen(phone));
            scene.size = phone;
            merge_passages(scene.text);
            Workbench bench(cpu(), scene);
            const Text& text = *bench.effect().story->texts.at(0);
            EXPECT_GE(text.em * phone.extent().y, 9.5F);
            for (std::size_t line = 1; line < text.lines.size(); ++line)
                EXPECT_GE(text.lines[line].y, text.lines[line - 1].bottom());

            EXPECT_TRUE(Rig::poster(cpu(), scene).shows(scene.text[0].text));
        }
    }
}

TEST(VortexPictures, LargeLettersHaveTheTypesettersOutlineAndAreNotGrey) {
    const Scene scene = bare_words("HOME", {{"letter_fill", 1}, {"glow", 0}});
    const Picture poster = Rig::poster(cpu(), scene).frame();
    Workbench bench(cpu(), scene);
    const Coverage expected =
        bench.effect().story->texts[0]->draw({scene.size, {0.0F, 0.0F, scene.size.aspect(), 1.0F}});
    double ink = 0.0;
    double wrong = 0.0;
    double blueness = 0.0;
    for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
        ink += expected.pixels[pixel];
        wrong += std::abs(expected.pixels[pixel] - poster.rgba[4 * pixel + 3]);
        blueness += poster.rgba[4 * pixel + 2] - poster.rgba[4 * pixel];
    }
    EXPECT_LT(wrong / ink, 0.01);
    EXPECT_GT(blueness / ink, 0.25);
}

TEST(VortexPictures, TheFieldOpensFromItsEye) {
    Rig rig(cpu(), bare_field({{"backdrop", "black"}}));
    constexpr Rect side{0.0F, 0.0F, 0.2F, 1.0F};
    const Picture first = rig.frame();
    const Picture later = rig.at(2.0).frame();
    EXPECT_LT(mean_luminance(cropped(first, side)), 0.2 * mean_luminance(cropped(later, side)));
    EXPECT_GT(mean_luminance(cropped(first, {0.45F, 0.4F, 0.1F, 0.2F})), mean_luminance(later));
}

TEST(VortexPictures, CinemaIsTheSameOnGlAndLeavesNothingBehind) {
    Scene scene = scene_of("vortex", {"HOME"});
    scene.preset = "cinema";
    scene.size = {480, 270};
    scene.title = {.in = 0.4, .hold = 0.4, .out = 0.4};
    Rig rig(cpu(), scene);
    const Picture empty = rig.frame();
    EXPECT_GT(decibels_on_ink(rig.at(0.6).frame(), Rig(test_device(DeviceKind::gl), scene).at(0.6).frame()), 25.0);
    EXPECT_TRUE(same_bytes(empty, rig.at(1.19).frame()));
}

TEST(VortexPictures, WordsAreScrambledBeforeTheySettleAndAreThenGone) {
    for (const char* mode : {"line", "shape"}) {
        Rig rig(cpu(), with_track(scene_of("vortex", {"HARBOUR"}, {{"text_mode", mode}, {"legible_time", 1}}), {}));
        EXPECT_FALSE(rig.at(0.45).shows("HARBOUR")) << mode;
        EXPECT_TRUE(rig.at(1.6).shows("HARBOUR")) << mode;
        EXPECT_TRUE(shows_nothing_of(rig.at(4.8).frame(), "HARBOUR")) << mode;
    }
}

TEST(SlowVortexPictures, EachPatternShowsInOneFrameAndLooksLikeNoOther) {
    const auto figure = [](std::string_view pattern, std::uint32_t seed) {
        Scene scene =
            bare_field({{"pattern", pattern}, {"hue_spread", 0}, {"accent", "white"}, {"rim_colour", "white"}});
        scene.seed = seed;
        return figure_of(Rig(cpu(), scene).at(2.0).frame());
    };
    std::vector<std::vector<double>> figures;
    for (const std::string_view name : pattern_names) {
        const std::vector<double> own = figure(name, 1);
        EXPECT_GT(correlation(own, figure(name, 2)), 0.9) << name << " is lost among its random glyphs";
        for (std::size_t other = 0; other < figures.size(); ++other) {
            EXPECT_LT(correlation(own, figures[other]), 0.8) << name << " and " << pattern_names[other];
        }
        figures.push_back(own);
    }
}

// With no glow, so that the ground is clear, and an even field.
TEST(VortexPictures, OnlyTheChosenGlyphIsDrawnAndBlanksAreNot) {
    const auto frame_with = [](const char* glyph, double blank_below) {
        return Rig(cpu(), bare_field({{"glyphs", glyph},
                                      {"cells", 1000},
                                      {"glow", 0},
                                      {"backdrop", "transparent"},
                                      {"pattern", "rain-puddle"},
                                      {"ambient", 0.3},
                                      {"blank_below", blank_below}},
                                     landscape))
            .at(2.0)
            .frame();
    };
    const auto inked_rows = [](const Picture& frame) {
        int rows = 0;
        for (int y = 0; y < frame.size.height; ++y) {
            rows += mean_luminance(
                        cropped(frame, {0.0F, (static_cast<float>(y) + 0.01F) / 720.0F, 1.0F, 1.0F / 720.0F})) > 0.0;
        }
        return rows;
    };
    EXPECT_LT(inked_rows(frame_with("-", 0.0)), 720 / 4);
    EXPECT_GT(inked_rows(frame_with("|", 0.0)), 720 / 2);
    EXPECT_LT(mean_luminance(frame_with("|", 1.0)), 0.3 * mean_luminance(frame_with("|", 0.0)));
}

TEST(VortexPictures, GlyphsAreAsSharpAt4KAsAt720) {
    const auto edge_share = [](Size size) {
        const Picture frame =
            Rig(cpu(), bare_field({{"glow", 0}, {"backdrop", "transparent"}, {"ambient", 1}, {"brightness", 2}}, size))
                .at(2.0)
                .frame();
        double some = 0.0;
        double partial = 0.0;
        for (std::size_t alpha = 3; alpha < frame.rgba.size(); alpha += 4) {
            some += frame.rgba[alpha] > 0 ? 1.0 : 0.0;
            partial += frame.rgba[alpha] > 0 && frame.rgba[alpha] < 255 ? 1.0 : 0.0;
        }
        return partial / some;
    };
    // An edge is one pixel wide at any size. Enlarged glyphs would keep their share of edge.
    EXPECT_LT(edge_share({3840, 2160}), 0.6 * edge_share(landscape));
}

TEST(VortexPictures, ASettledLineIsTheShapedLineInAnyScript) {
    for (const char* text : {"مرحبا بالعالم", "नमस्ते दुनिया", "שלום 123 עולם", "é 👩‍🚀 ok"}) {
        const Scene scene = bare_words(text, {{"text_mode", "line"}, {"text_size", 0.08}, {"own_colours", false}});
        const Picture poster = Rig::poster(cpu(), scene).frame();

        Workbench bench(cpu(), scene);
        const Typesetting setting{bench.layer().context(), bench.layer().lettering, bench.effect(), scene.text};
        const ShapePtr shape = required(setting.set(0));
        const Coverage expected = shape->draw({0.0F, 0.0F, scene.size.aspect(), 1.0F}, scene.size, {});
        double ink = 0.0;
        double wrong = 0.0;
        for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
            ink += expected.pixels[pixel];
            wrong += std::abs(expected.pixels[pixel] - poster.rgba[4 * pixel + 3]);
        }
        EXPECT_LT(wrong / ink, 0.03) << text;
    }
}

TEST(VortexPictures, ALineKeepsToItsBoxAndItsAlignment) {
    const Value::Array box{0.1, 0.1, 0.6, 0.3};
    Scene scene = bare_words("a line", {{"text_mode", "line"}, {"box", box}, {"align", "right"}, {"valign", "bottom"}});
    scene.params.pop_back();  // free to stray
    const Rect ink = ink_of(Rig::poster(cpu(), scene).frame());
    EXPECT_NEAR(ink.right(), 0.7F * scene.size.aspect(), 0.004F);
    EXPECT_NEAR(ink.bottom(), 0.4F, 0.004F);
}

TEST(VortexPictures, TheTintRunsFromTheCoreToTheRim) {
    const Picture frame = Rig(cpu(), bare_field({{"core_colour", "red"},
                                                 {"accent", "yellow"},
                                                 {"rim_colour", "lime"},
                                                 {"ambient", 0.6},
                                                 {"pattern", "rain-puddle"},
                                                 {"backdrop", "black"}}))
                              .at(2.0)
                              .frame();
    const auto redness = [&](Rect area) {
        const Picture part = cropped(frame, area);
        double red = 0.0;
        double green = 0.0;
        for (std::size_t pixel = 0; pixel < part.rgba.size(); pixel += 4) {
            red += part.rgba[pixel];
            green += part.rgba[pixel + 1];
        }
        return red / (red + green);
    };
    EXPECT_GT(redness({0.48F, 0.46F, 0.04F, 0.08F}), 0.6);
    EXPECT_LT(redness({0.0F, 0.0F, 0.05F, 0.08F}), 0.2);
}

TEST(VortexPictures, TheFieldBreathes) {
    const auto swing = [](double breath) {
        Rig rig(cpu(), bare_field({{"pattern", "mandala-snowflake"}, {"flow", 0}, {"breath", breath}}));
        const double full = mean_luminance(rig.at(6.8).frame());
        return full / mean_luminance(rig.at(9.3).frame());
    };
    EXPECT_GT(swing(0.3), 1.15);
    EXPECT_NEAR(swing(0.0), 1.0, 0.05);
}

TEST(VortexPictures, TheHintAndTheHudCanBeReadInAFullField) {
    Scene scene =
        bare_field({{"hud", true}, {"hint", true}, {"hint_text", "click the field"}, {"ambient", 1}}, {1920, 1080});
    const Picture frame = Rig(cpu(), scene).at(2.0).frame();
    EXPECT_TRUE(can_read(cropped(frame, {0.44F, 0.885F, 0.12F, 0.04F}), "click the field"));
    EXPECT_TRUE(can_read(cropped(frame, {0.01F, 0.943F, 0.12F, 0.034F}), "whirlpool"));
}

TEST(SlowVortexPictures, AfterAnHourOfTicksEveryPatternStillLightsTheFieldAndMoves) {
    Rig rig(cpu(),
            bare_field({{"cells", 1000}, {"pattern_time", 2}, {"crossfade", 0.5}, {"backdrop", "black"}}, thumbnail));
    std::set<std::string> seen;
    for (int turn = 0; turn < pattern_count; ++turn) {
        const Picture frame = rig.at(3601.5 + 2.0 * turn).frame();
        const std::string name = *rig->readings().find("pattern")->as<std::string>();
        seen.insert(name);
        EXPECT_GT(mean_luminance(frame), 0.004) << name;
        EXPECT_LT(mean_luminance(frame), 0.25) << name;
        EXPECT_LT(decibels_on_ink(frame, rig.at(rig->time() + 0.4).frame()), 30.0) << name;
    }
    EXPECT_EQ(seen.size(), pattern_names.size());
}

TEST(VortexPictures, TenClicksASecondDoNotFlash) {
    Scene scene = bare_field({}, {160, 90});
    for (TickIndex tick = 0; tick < 240; tick += 6) scene.events.push_back({tick, Click{{0.5F, 0.5F}}});
    Rig rig(cpu(), scene);
    FlashCounter flashes;
    for (int frame = 0; frame < 240; ++frame) flashes.see(rig.at(frame / 60.0).frame(), frame / 60.0);
    EXPECT_LE(flashes.most_in_a_second(), 3.0);
}

}  // namespace
}  // namespace wm::vortex
