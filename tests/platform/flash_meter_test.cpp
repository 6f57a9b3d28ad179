// The thresholds of WCAG 2.3.1, each from both sides.
#include "platform/flash_meter.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace wm {
namespace {

using Rgba = std::array<std::uint8_t, 4>;
constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba clear{};

constexpr Rgba grey(std::uint8_t level) { return {level, level, level, 255}; }

Picture painted(Size size, const std::function<Rgba(int x, int y)>& colour_at) {
    Picture picture = Picture::blank(size);
    for (int at = 0; at < size.width * size.height; ++at) {
        std::ranges::copy(colour_at(at % size.width, at / size.width), picture.rgba.begin() + 4 * at);
    }
    return picture;
}

Picture plain(Rgba colour) {
    return painted({16, 16}, [&](int, int) { return colour; });
}

// Each picture shows for `frames` frames at 24 a second, in turn.
std::optional<FlashMeter::Excess> excess_in(std::vector<Picture> pictures, int frames = 2, int total = 36,
                                            bool repeats = false) {
    FlashMeter meter;
    for (int frame = 0; frame < total; ++frame) {
        meter.see(pictures[frame / frames % pictures.size()].pixels(), frame / 24.0);
    }
    if (repeats) meter.come_round(total / 24.0);
    return meter.excess();
}

bool exceeds(Rgba first, Rgba second) { return excess_in({plain(first), plain(second)}).has_value(); }

TEST(FlashMeter, ThreeFlashesASecondPassAndFourAreNamedWithTheirSecond) {
    EXPECT_FALSE(excess_in({plain(black), plain(white)}, 4, 72));
    const auto excess = excess_in({plain(black), plain(white)}, 3);
    ASSERT_TRUE(excess);
    EXPECT_EQ(excess->from, 0.0);
    EXPECT_EQ(excess->to, 7 * 3 / 24.0);
    EXPECT_FALSE(excess->is_red);
}

// Levels 88, 90, 230 and 232 have relative luminances of 0.098, 0.102, 0.791 and 0.807.
TEST(FlashMeter, AFlashIsATenthOfWhiteWithItsDarkSideUnderEightTenths) {
    EXPECT_FALSE(exceeds(black, grey(88)));
    EXPECT_TRUE(exceeds(black, grey(90)));
    EXPECT_TRUE(exceeds(white, grey(230)));
    EXPECT_FALSE(exceeds(white, grey(232)));
}

TEST(FlashMeter, SmallStepsAddUpFromPeakToValley) {
    EXPECT_TRUE(excess_in({plain(black), plain(grey(70)), plain(grey(95)), plain(grey(70))}, 1));
}

TEST(FlashMeter, AQuarterOfAFieldMayFlashWhereverItLies) {
    // A field is 160 × 90 of these pixels.
    const auto flashing = [](Size patch) {
        const auto lit = [&](int x, int y) {
            return x >= 130 && x < 130 + patch.width && y >= 70 && y < 70 + patch.height ? white : black;
        };
        return excess_in({painted({480, 270}, lit), painted({480, 270}, [](int, int) { return black; })});
    };
    EXPECT_FALSE(flashing({70, 40}));
    EXPECT_TRUE(flashing({90, 50}));
}

TEST(FlashMeter, PartsCountTogetherOnlyIfTheyFlashTogether) {
    // Three sets of stripes, of a ninth of the frame each, flash four times a second.
    const auto flashing = [](int delay) {
        std::vector<Picture> frames;
        frames.reserve(6);
        for (int frame = 0; frame < 6; ++frame) {
            frames.push_back(painted({192, 108}, [&](int x, int) {
                const int set = x / 4 % 9;
                return set < 3 && (frame + set * delay) % 6 < 3 ? white : black;
            }));
        }
        return excess_in(frames, 1);
    };
    EXPECT_TRUE(flashing(0));
    EXPECT_FALSE(flashing(2));
}

TEST(FlashMeter, SaturatedRedCountsWithNoChangeOfLuminance) {
    const Rgba red{160, 0, 0, 255};
    for (const Rgba other : {black, grey(77), Rgba{0, 0, 255, 255}}) {
        const auto excess = excess_in({plain(red), plain(other)});
        EXPECT_TRUE(excess && excess->is_red);
    }
    EXPECT_FALSE(exceeds({0, 0, 255, 255}, black));
    EXPECT_FALSE(exceeds({120, 60, 60, 255}, {0, 0, 255, 255})) << "that red is not saturated";
    EXPECT_FALSE(exceeds({2, 0, 0, 255}, {0, 0, 2, 255})) << "dither in the dark";
}

// A screen is 30° wide, so 0.1° is 2 of these pixels.
TEST(FlashMeter, OnlyAFineCheckerboardMayReverse) {
    const auto reverses_safely = [](int side) {
        const auto board = [&](int turn) {
            return painted({600, 338}, [&](int x, int y) { return (x / side + y / side + turn) % 2 ? white : black; });
        };
        return !excess_in({board(0), board(1)});
    };
    EXPECT_TRUE(reverses_safely(1));
    EXPECT_TRUE(reverses_safely(2));
    EXPECT_FALSE(reverses_safely(10));
}

TEST(FlashMeter, WhatIsClearIsJudgedOverBlackAndOverWhite) {
    EXPECT_TRUE(exceeds(clear, white));
    EXPECT_TRUE(exceeds(clear, black));
    EXPECT_FALSE(exceeds(clear, {8, 8, 8, 16}));
}

TEST(FlashMeter, AShortClipThatRepeatsFlashesOnceALap) {
    EXPECT_FALSE(excess_in({plain(black), plain(white)}, 3, 6));
    EXPECT_TRUE(excess_in({plain(black), plain(white)}, 3, 6, true));
    EXPECT_FALSE(excess_in({plain(black), plain(white)}, 4, 8, true));
}

}  // namespace
}  // namespace wm
