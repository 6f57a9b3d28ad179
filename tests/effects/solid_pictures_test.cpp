// Sand and Shatter as the exits of other effects.
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

class TakingOver : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, TakingOver, testing::Values("sand", "shatter"),
                         [](const auto& effect) { return effect.param; });

// A teal card with a yellow stripe.
PlayerOptions with_card() {
    Picture card = Picture::blank({60, 60});
    for (int at = 0; at < 60 * 60; ++at) {
        const int inset = std::min({at % 60, at / 60, 59 - at % 60, 59 - at / 60});
        if (inset > 2)
            std::ranges::copy(at % 60 / 12 == 2 ? std::array{255, 255, 0, 255} : std::array{0, 128, 128, 255},
                              &card.rgba[4 * at]);
    }
    return {.logos = {{"card", std::make_shared<const Artwork>(required(Artwork::of_logo(card)))}}};
}

TEST_P(TakingOver, ItsExitBeginsWithTheVeryPictureOfWordsOrALogo) {
    for (const bool is_logo : {false, true}) {
        Scene scene = scene_of("bounce", {"Red and white"});
        scene.size = {640, 360};
        scene.title = {.in = 0.0, .hold = 2.0, .out = 1.0};
        scene.background.kind = Background::Kind::transparent;
        scene.text[0].spans = {{.bytes = 4, .ink = rgb(0xFF2020)}, {.bytes = 9}};
        if (is_logo) scene.text.clear();
        if (is_logo) scene.image = "card";
        scene.out_effect.effect = GetParam();
        Rig rig(test_device(DeviceKind::cpu), scene, with_card());
        const Picture held = rig.at(0.5).frame();
        EXPECT_GT(decibels_on_ink(held, rig.at(2.0).frame()), 36.0) << is_logo;
        EXPECT_LT(decibels_on_ink(held, rig.at(2.5).frame()), 15.0) << is_logo;
    }
}

}  // namespace
}  // namespace wm
