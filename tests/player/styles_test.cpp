// Every effect takes the colours of spans and logos, and hands a title over to another.
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

constexpr Size size{480, 270};
const TitleTimes times{.in = 0.8, .hold = 1.6, .out = 0.8};

using Styles = ForEachEffect;
WM_FOR_LIGHT_EFFECTS_FIRST(Styles);

// Mean red less mean blue, for each of alpha.
float redness(const Picture& frame, Rect area) {
    const Picture part = cropped(frame, area);
    std::array<float, 4> sums{};
    for (std::size_t at = 0; at < part.rgba.size(); ++at) sums[at % 4] += static_cast<float>(part.rgba[at]);
    return (sums[0] - sums[2]) / sums[3];
}

TEST_P(Styles, MatterHasTheColourOfItsLetter) {
    Scene made = title(size, times, {"HHH HHH"});
    made.text[0].spans = {{.bytes = 4, .ink = rgb(0xFF2020)}, {.bytes = 3, .ink = rgb(0x2060FF)}};
    made.params = {{"box", "0.1,0.35,0.8,0.3"}};
    const Picture held = Rig(cpu(), made).at(1.6).frame();
    EXPECT_GT(redness(held, {0.1F, 0.4F, 0.38F, 0.2F}), 0.4F);
    EXPECT_LT(redness(held, {0.52F, 0.4F, 0.38F, 0.2F}), -0.3F);
    EXPECT_GT(decibels_on_ink(held, Rig(gl(), made).at(1.6).frame()), 20.0);
}

// A teal card with a yellow square in it.
PlayerOptions with_card() {
    Picture card = Picture::blank({100, 100});
    for (int y = 5; y < 95; ++y) {
        for (int x = 5; x < 95; ++x) {
            const bool is_mark = std::abs(x - 50) < 20 && std::abs(y - 50) < 20;
            std::ranges::copy(is_mark ? std::array{255, 255, 0, 255} : std::array{0, 128, 128, 255},
                              &card.rgba[4 * (100 * y + x)]);
        }
    }
    return {.logos = {{"card", std::make_shared<const Artwork>(required(Artwork::of_logo(card)))}}};
}

TEST_P(Styles, ALogoHoldsAsItsCleanArtworkOrWithInkAsACutOut) {
    Scene made = title(size, times, {});
    made.image = "card";
    made.params = {{"box", "0.2,0.1,0.6,0.8"}};
    const Picture own = Rig(cpu(), made, with_card()).at(1.8).frame();
    EXPECT_EQ(pixel_at(own, 240, 135), rgb(0xFFFF00));
    EXPECT_EQ(pixel_at(own, 240, 135 + 70), rgb(0x008080));

    made.params.emplace_back("ink", "white");
    const Picture inked = Rig(cpu(), made, with_card()).at(1.8).frame();
    EXPECT_LT(mean_alpha(cropped(inked, {0.47F, 0.45F, 0.06F, 0.1F})),
              0.5 * mean_alpha(cropped(inked, {0.47F, 0.71F, 0.06F, 0.1F})));
}

TEST_P(Styles, AnotherEffectTakesOverWithNoJump) {
    for (const bool leaves : {false, true}) {
        Scene made = title(size, times);
        made.out_effect.effect = leaves ? std::exchange(made.effect, "bounce") : "bounce";
        Rig rig(cpu(), made);
        // Against the change when the title vanishes, each frame's round the join is slight.
        const double whole = mean_difference(rig.at(1.6).frame(), Picture::blank(size));
        Picture last = rig.frame();
        for (int frame = 97; frame <= 146; ++frame) {
            const Picture next = rig.at(frame / 60.0).frame();
            EXPECT_LT(mean_difference(std::exchange(last, next), next), 0.3 * whole)
                << frame << (leaves ? " out" : " in");
        }
        EXPECT_EQ(mean_alpha(rig.at(3.2).frame()), 0.0);
    }
}

}  // namespace
}  // namespace wm
