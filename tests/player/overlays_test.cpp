// Effects as graphics over footage.
#include <set>

#include <algorithm>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

class Overlays : public ForEachEffect {
  protected:
    static Scene lower_third(Size size, const char* ink) {
        Scene made = title(size, {.in = 0.5, .hold = 1.5, .out = 0.5}, {"Night Market"});
        made.font = "Manrope Bold";
        made.params = {{"box", "0.06,0.74,0.5,0.14"}, {"align", "left"}, {"ink", ink}};
        return made;
    }
};
WM_FOR_EACH_EFFECT(Overlays);

TEST_P(Overlays, ALowerThirdDrawsNothingAwayFromItsBox) {
    for (const bool is_title : {true, false}) {
        Scene third = lower_third(thumbnail, "#ffc933");
        if (!is_title) third.title = {};
        Rig rig(cpu(), third);
        for (int frame = 0; frame < std::min(rig->length(), 8.0) * 10.0; ++frame) {
            const Picture picture = rig.at(frame / 10.0).frame();
            ASSERT_EQ(mean_alpha(cropped(picture, {0, 0, 1, 0.55F})), 0.0) << frame << " " << is_title;
            ASSERT_EQ(mean_alpha(cropped(picture, {0.7F, 0, 0.3F, 1})), 0.0) << frame << " " << is_title;
        }
    }
}

// Vapor's letters are drops, with glints and dark rims.
TEST_P(Overlays, HeldLettersAreTheBrandsColour) {
    const float levels = GetParam() == "vapor" ? 20.0F : 3.0F;
    for (const char* ink : {"#ff5a2c", "#008800"}) {
        const Colour brand = *parse_colour(ink);
        const Picture held = Rig::poster(cpu(), lower_third(landscape, ink)).frame();
        int matching = 0;
        for (int y = 0; y < held.size.height; ++y) {
            for (int x = 0; x < held.size.width; ++x) {
                const Colour seen = pixel_at(held, x, y);
                const auto off = [&](float Colour::*channel) {
                    return std::abs(seen.*channel / seen.alpha - brand.*channel);
                };
                if (seen.alpha < 0.9F) continue;
                const float worst = std::max({off(&Colour::red), off(&Colour::green), off(&Colour::blue)});
                matching += worst <= levels / 255.0F ? 1 : 0;
            }
        }
        // The letters cover about a fifth of their box.
        EXPECT_GT(matching, 0.1 * 0.5 * 0.14 * static_cast<double>(held.size.area())) << ink;
    }
}

TEST_P(Overlays, OverBlackItIsTheRenderOnBlackAndNoColourExceedsItsAlpha) {
    Scene third = lower_third({640, 360}, "#ffffff");
    Rig clear(cpu(), third);
    third.background = {Background::Kind::colour, rgb(0x000000), {}};
    Rig black(cpu(), third);
    for (const double time : {0.25, 1.0, 2.25}) {
        const Picture frame = clear.at(time).frame();
        EXPECT_GT(decibels_on_ink(laid_over(frame, rgb(0x000000)), black.at(time).frame()), 55.0) << time;
        for (auto pixel = frame.rgba.begin(); pixel != frame.rgba.end(); pixel += 4) {
            ASSERT_GE(pixel[3], std::max({pixel[0], pixel[1], pixel[2]}));
        }
    }
}

// Frost is pale blue, and drops have dark rims of their own.
TEST_P(Overlays, WhiteGlowLeavesNoDarkFringeOnWhite) {
    Scene third = lower_third({640, 360}, "#ffffff");
    third.params.emplace_back("accent", "#ffffff");
    const std::set<std::string> matt{"bounce", "chrome", "handwriting", "sand", "shatter", "balloon", "topple"};
    if (matt.contains(GetParam())) third.params.emplace_back("bloom", 1);  // they have no glow of their own
    const Picture frame = Rig::poster(cpu(), third).frame();
    int glowing = 0;
    double darkening = 0.0;
    for (auto pixel = frame.rgba.begin(); pixel != frame.rgba.end(); pixel += 4) {
        if (pixel[3] == 0 || pixel[3] > 128) continue;
        ++glowing;
        darkening += pixel[3] - std::min({pixel[0], pixel[1], pixel[2]});
    }
    EXPECT_GT(glowing, 1000);
    EXPECT_LT(darkening / glowing, GetParam() == "vapor" ? 12.0 : 2.0);
}

}  // namespace
}  // namespace wm
