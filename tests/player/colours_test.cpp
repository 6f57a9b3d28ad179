// The colours that the user leaves open suit the background, and those that the user gave.
#include <algorithm>
#include <cmath>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

constexpr Size small{160, 90};
constexpr Rect middle{0.47F, 0.45F, 0.06F, 0.1F};

float contrast_of(double first, double second) {
    return static_cast<float>((std::max(first, second) + 0.05) / (std::min(first, second) + 0.05));
}

Background plain(unsigned colour) { return {Background::Kind::colour, rgb(colour), {}}; }

class Colours : public ForEachEffect {
  protected:
    // A title whose one letter is a solid block in the middle of the frame.
    static Scene block_on(Background background, Value::Object params = {}) {
        Scene made = title(small, {.in = 0.0}, {"█"});
        made.font = "DejaVu Sans";
        made.background = std::move(background);
        made.params = std::move(params);
        made.params.insert(made.params.end(), {{"align", "centre"}, {"box", "0.1,0.25,0.8,0.5"}});
        return made;
    }

    static double lightness_of_block(Rig& rig) { return mean_luminance(cropped(rig.at(0.1).frame(), middle)); }
};
WM_FOR_EACH_EFFECT(Colours);

TEST_P(Colours, EveryPresetIsLegibleOnAnyColour) {
    std::vector<std::string> presets{""};
    for (const Preset& preset : info().presets) presets.emplace_back(preset.name);
    for (const std::string& preset : presets) {
        Scene dressed = block_on({});
        dressed.preset = preset;
        Rig rig(cpu(), dressed);
        for (const unsigned colour : {0xFFFFFFU, 0x808080U, 0xE30613U, 0xFFD400U, 0x000000U}) {
            rig->set_background(plain(colour), nullptr);
            EXPECT_GE(contrast_of(lightness_of_block(rig), luminance(rgb(colour))), 3.0F)
                << preset << " on " << format_colour(rgb(colour));
        }
    }
}

TEST_P(Colours, AnInkThatWasGivenStaysThoughItCannotBeRead) {
    Rig rig(cpu(), block_on(plain(0xFFFFFF), {{"ink", "#f0f0f0"}}));
    EXPECT_GT(lightness_of_block(rig), 0.6);
}

TEST_P(Colours, SmallPrintStandsOutFromWhatIsRoundIt) {
    // Black and white stripes, on which no colour can be read without a panel.
    const auto stripes = std::make_shared<Picture>(Picture::blank({16, 9}));
    for (std::size_t at = 0; at < stripes->rgba.size(); ++at) stripes->rgba[at] = at % 4 == 3 || at % 8 < 4 ? 255 : 0;

    Scene hinted = scene({320, 180}, {"."});
    hinted.pointer = PointerMode::none;
    hinted.params = {{"box", "0,0,0.1,0.1"}, {"hint", true}, {"hint_text", "████    ████"}};
    if (GetParam() == "thermal") hinted.params.emplace_back("intro", false);
    if (GetParam() == "dissolution") hinted.params.insert(hinted.params.end(), {{"opening", 0}, {"particles", 100}});
    Rig rig(cpu(), hinted);
    rig.at(2.4);
    for (const Background& background :
         {plain(0xFFFFFF), plain(0x808080), Background{Background::Kind::picture, {}, "a"}}) {
        rig->set_background(background, stripes);
        const Picture frame = rig.frame();
        const float ink = luminance(pixel_at(frame, 145, 144));
        for (int x = 158; x <= 161; ++x) {
            EXPECT_GE(contrast_of(ink, luminance(pixel_at(frame, x, 144))), 4.0F) << format_colour(background.colour);
        }
    }
}

TEST_P(Colours, ABlueAccentBringsNoOtherColour) {
    Scene blue = by_hand(small);
    blue.params = {{"accent", "#0a6cff"}, {"backdrop", "black"}};
    if (GetParam() == "vapor") blue.params.emplace_back("frost", 0);  // which washes its lamps out
    const Picture frame = Rig(cpu(), blue).at(3.0).frame();
    int coloured = 0;
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            const Oklch colour = to_oklch(pixel_at(frame, x, y));
            if (colour.chroma < 0.06F) continue;
            ++coloured;
            ASSERT_NEAR(colour.hue, 250.0F, 40.0F) << "at " << x << ", " << y;
        }
    }
    EXPECT_GT(coloured, 0);
}

}  // namespace
}  // namespace wm
