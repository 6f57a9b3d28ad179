#include "core/colour.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

namespace wm {
namespace {

std::string as_hex(std::string_view text) {
    const auto colour = parse_colour(text);
    return colour ? format_colour(*colour) : "(refused)";
}

float turn_between(float from, float to) { return std::remainder(to - from, 360.0F); }

// Six levels a channel, with the corners and edges of sRGB among them.
std::vector<Colour> colour_cube() {
    std::vector<Colour> colours;
    for (unsigned i = 0; i < 216; ++i) colours.push_back(rgb(0x33 * ((i / 36) << 16U | (i / 6 % 6) << 8U | i % 6)));
    return colours;
}

TEST(Colour, ReadsWhatCssReads) {
    const std::pair<const char*, const char*> cases[] = {
        {"#F80", "#ff8800"},
        {"#f808", "#ff880088"},
        {" #FF5A2C ", "#ff5a2c"},
        {"#0000ff80", "#0000ff80"},
        {"RebeccaPurple", "#663399"},
        {"transparent", "#00000000"},
        {"rgb(255, 90, 44)", "#ff5a2c"},
        {"rgba(255,90,44,.2)", "#ff5a2c33"},
        {"rgb( 100%  0% 20% / 40% )", "#ff003366"},
        {"hsl(120 100% 50%)", "#00ff00"},
        {"hsl(-120deg, 100%, 50%)", "#0000ff"},
        {"hsl(0.5turn 100% 20%)", "#006666"},
        {"hsla(270, 50%, 40%, 1)", "#663399"},
        {"oklch(100% 0 0)", "#ffffff"},
        {"oklch(0.62796 0.25768 29.234)", "#ff0000"},
        {"rgb(none 1e2 +.5e1 / none)", "#00640500"},
        {"rgb(300 -1 0 / 2)", "#ff0000"},
        {"HSL(400GRAD 100% 50%)", "#ff0000"},
        {"hsl(3.14159rad 100 50)", "#00ffff"},
        {"hsl(none 0%100%)", "#ffffff"},
        {"hwb(120 20% 40%)", "#339933"},
        {"hwb(0 40% 160%)", "#333333"},
        {"oklch(62.796%64.42%29.234deg/.2)", "#ff000033"},
        {"color(srgb 20% .4 1.5 / 60%)", "#3366ff99"},
    };
    for (const auto& [text, hex] : cases) EXPECT_EQ(as_hex(text), hex) << text;
}

TEST(Colour, EverySpaceHasTheSameWhiteAndMiddleGrey) {
    for (const char* text : {"lab(100 0 0)", "lch(100% none none)", "oklab(1 0 0)", "color(xyz 0.9505 1 1.0891)",
                             "color(xyz-d65 0.9505 1 1.0891)", "color(xyz-d50 0.9643 1 0.8251)"}) {
        EXPECT_EQ(as_hex(text), "#ffffff") << text;
    }
    // Level 128 is 0.2159 of white's light. Each of these is that through the space's own curve.
    for (const char* text : {"lab(53.585 0 0)", "oklab(0.59987 0 0)", "color(srgb-linear .2159 .2159 .2159)",
                             "color(display-p3 .502 .502 .502)", "color(display-p3-linear .2159 .2159 .2159)",
                             "color(a98-rgb .498 .498 .498)", "color(prophoto-rgb .4267 .4267 .4267)",
                             "color(rec2020 .4521 .4521 .4521)"}) {
        EXPECT_EQ(as_hex(text), "#808080") << text;
    }
}

TEST(Colour, BeyondSrgbEachChannelIsClippedAsABrowserDoes) {
    EXPECT_EQ(as_hex("color(display-p3 1 0 0)"), "#ff0000");
    EXPECT_EQ(as_hex("color(srgb-linear 2 0.2159 -1)"), "#ff8000");
    EXPECT_EQ(as_hex("oklch(0.7 0.4 30)"), "#ff0000");
    EXPECT_NE(as_hex("lab(50 1e300 -1e300)"), "(refused)");
}

TEST(Colour, RefusesWhatIsNoColourOrNeedsAPage) {
    for (const char* text : {"",
                             "#",
                             "#12345",
                             "#ggg",
                             "ff5a2c",
                             "blurple",
                             "rgb(1 2)",
                             "rgb(1 2 3 4)",
                             "rgb(1,2,3,1,1)",
                             "rgb(nan 0 0)",
                             "rgb(0 0 0",
                             "rgb(1 2 / 3)",
                             "rgb(1deg 0 0)",
                             "hsl(10% 0% 0%)",
                             "lab(1 2deg 3)",
                             "lch(1 2 3px)",
                             "hsv(1 2 3)",
                             "color(1 0 0)",
                             "color(lab 1 2 3)",
                             "color(srgb 1 0)",
                             "color()",
                             "currentColor",
                             "Canvas",
                             "var(--brand)",
                             "rgb(from red r g b)",
                             "lab(calc(1) 2 3)"}) {
        EXPECT_EQ(as_hex(text), "(refused)") << text;
    }
}

TEST(Colour, WritingOneDownLosesNothing) {
    std::vector<std::string_view> spellings = colour_names();
    EXPECT_EQ(spellings.size(), 149U);  // CSS has 148, and transparent
    spellings.insert(spellings.end(), {"hsl(13 77% 41% / 0.3)", "rgb(0.4 10.6 99.9)", "oklch(0.7 0.3 200)"});
    for (const std::string_view text : spellings) {
        const auto colour = parse_colour(text);
        ASSERT_TRUE(colour) << text;
        EXPECT_EQ(parse_colour(format_colour(*colour)), colour) << text;
    }
}

TEST(Colour, AGreysLightnessIsTheCubeRootOfItsLuminance) {
    for (const unsigned hex : {0x111111U, 0x808080U, 0xFFFFFFU}) {
        EXPECT_NEAR(to_oklch(rgb(hex)).lightness, std::cbrt(luminance(rgb(hex))), 1e-5);
        EXPECT_EQ(to_oklch(rgb(hex)).chroma, 0.0F);
    }
}

TEST(Colour, OklchGivesEveryColourBack) {
    for (const Colour colour : colour_cube()) {
        EXPECT_EQ(format_colour(from_oklch(to_oklch(colour))), format_colour(colour));
    }
}

TEST(Colour, OutsideSrgbOnlyChromaGives) {
    for (int hue = 0; hue < 360; hue += 15) {
        const Oklch kept = to_oklch(from_oklch({0.7F, 0.4F, static_cast<float>(hue)}));
        EXPECT_NEAR(kept.lightness, 0.7F, 1e-3F);
        EXPECT_NEAR(turn_between(static_cast<float>(hue), kept.hue), 0.0F, 0.1F);
        EXPECT_GT(kept.chroma, 0.1F) << hue;
    }
}

TEST(Colour, MixingIsEvenInLightnessAndAlpha) {
    const Colour quarter = mix(Colour{0.0F, 0.0F, 0.0F, 0.0F}, rgb(0xFFFFFF), 0.25F);
    EXPECT_NEAR(to_oklch(quarter).lightness, 0.25F, 1e-4F);
    EXPECT_FLOAT_EQ(quarter.alpha, 0.25F);
}

TEST(Colour, ContrastFollowsWcag) {
    EXPECT_NEAR(contrast(rgb(0x000000), rgb(0xFFFFFF)), 21.0F, 1e-4F);
    EXPECT_NEAR(contrast(rgb(0xFF0000), rgb(0x000000)), (0.2126F + 0.05F) / 0.05F, 1e-4F);
}

TEST(Palette, StaysExactWhileItsKeyDoesAndTheKeyBecomesTheNewOne) {
    const Colour key = rgb(0xFF5A2C);
    for (const Colour colour : colour_cube()) {
        EXPECT_EQ(following(colour, key, key), colour);
        EXPECT_EQ(following(key, key, colour), colour);
    }
}

TEST(Palette, TurnsAndFadesWithItsKey) {
    const Oklch stop = to_oklch(following(from_oklch({0.5F, 0.08F, 10.0F}), from_oklch({0.7F, 0.1F, 40.0F}),
                                          from_oklch({0.7F, 0.05F, 240.0F})));
    EXPECT_NEAR(stop.hue, 210.0F, 0.1F);
    EXPECT_NEAR(stop.chroma, 0.04F, 1e-3F);
    EXPECT_NEAR(stop.lightness, 0.5F, 1e-3F);
}

TEST(Palette, IsGreyWhenItsKeyIs) {
    for (const Colour stop : colour_cube()) {
        EXPECT_EQ(to_oklch(following(stop, rgb(0xFF5A2C), rgb(0x888888))).chroma, 0.0F);
    }
}

TEST(Palette, ARampKeepsItsOrderBetweenAnyTwoKeys) {
    for (const Colour from : {rgb(0xFF5A2C), rgb(0x000000), rgb(0xFFFFFF), rgb(0x808080)}) {
        for (const Colour to : colour_cube()) {
            float below = 0.0F;
            for (const unsigned stop : {0x050008U, 0x4B0082U, 0xD03020U, 0xFFB000U, 0xFFFFE0U}) {
                const float lightness = to_oklch(following(rgb(stop), from, to)).lightness;
                EXPECT_GE(lightness, below - 1e-3F) << format_colour(from) << " to " << format_colour(to);
                below = lightness;
            }
        }
    }
}

}  // namespace
}  // namespace wm
