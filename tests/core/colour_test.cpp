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
    };
    for (const auto& [text, hex] : cases) EXPECT_EQ(as_hex(text), hex) << text;
}

TEST(Colour, RefusesWhatItWouldHaveToGuessOrClamp) {
    for (const char* text :
         {"", "#", "#12345", "#ggg", "ff5a2c", "blurple", "rgb(1 2)", "rgb(1 2 3 4)", "rgb(1,2,3,1,1)", "rgb(256 0 0)",
          "rgb(-1 0 0)", "rgb(nan 0 0)", "rgb(0 0 0 / 2)", "rgb(0 0 0", "lab(1 2 3)"}) {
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
