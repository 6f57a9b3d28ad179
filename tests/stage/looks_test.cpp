// What a person should see of any effect.
#include <algorithm>

#include "stage/every_effect.hpp"
#include "support/pictures.hpp"
#include "support/reader.hpp"

namespace wm {
namespace {

class Looks : public ForEachEffect {};
WM_FOR_EACH_EFFECT(Looks);

TEST_P(Looks, PostersAreLegibleOnBothDevicesInLandscapeAndPortrait) {
    for (Device* device : {&cpu(), &gl()}) {
        for (const Size size : {landscape, portrait}) {
            EXPECT_TRUE(can_read(Rig::poster(*device, scene(size)).frame(), "HARBOUR"))
                << size.width << " wide on " << (is_gl(*device) ? "gl" : "cpu");
        }
    }
    EXPECT_TRUE(can_read(Rig::poster(cpu(), scene(landscape), 1).frame(), "WINTER"));
}

TEST_P(Looks, ASentenceWrapsAndIsLegible) {
    const std::string sentence = "The last ferry leaves at dusk";
    for (const Size size : {landscape, portrait}) {
        EXPECT_TRUE(can_read(Rig::poster(cpu(), scene(size, {sentence})).frame(), sentence)) << size.width << " wide";
    }
}

TEST_P(Looks, PresetsAreLegibleAndOneIsLight) {
    EXPECT_GE(info().presets.size(), 3U);
    double lightest = 0.0;
    for (const Preset& preset : info().presets) {
        Scene dressed = scene(landscape);
        dressed.preset = preset.name;
        const Picture poster = Rig::poster(cpu(), dressed).frame();
        EXPECT_TRUE(can_read(poster, "HARBOUR")) << preset.name;
        lightest = std::max(lightest, mean_luminance(poster));

        dressed.size = thumbnail;
        Rig(gl(), dressed).at(0.2).frame();
        EXPECT_TRUE(gl().health()) << gl().health().error().message;
    }
    EXPECT_GT(lightest, 0.5);
}

TEST_P(Looks, ATransparentFrameIsPremultipliedAndPartlyClear) {
    Scene clear = scene(landscape);
    clear.background.kind = Background::Kind::transparent;
    Rig rig = Rig::poster(cpu(), clear);
    const Picture poster = rig.frame();
    EXPECT_TRUE(can_read(laid_over(poster, rgb(0x101418)), "HARBOUR") ||
                can_read(laid_over(poster, rgb(0xFFFFFF)), "HARBOUR"));

    for (const Picture& frame : {poster, rig.at(rig->time() + 2.0).frame()}) {
        std::size_t none = 0;
        std::size_t some = 0;
        for (auto pixel = frame.rgba.begin(); pixel != frame.rgba.end(); pixel += 4) {
            ASSERT_GE(pixel[3], std::max({pixel[0], pixel[1], pixel[2]}));
            none += pixel[3] == 0 ? 1 : 0;
            some += pixel[3] > 0 && pixel[3] < 255 ? 1 : 0;
        }
        EXPECT_GT(none, frame.size.area() / 4);
        EXPECT_GT(some, 0U);
    }
}

TEST_P(Looks, TextStaysInItsBox) {
    Scene third = scene(landscape, {"HARBOUR"});
    third.params = {{"box", Value::Array{0.05, 0.7, 0.45, 0.22}}};
    const Picture poster = Rig::poster(cpu(), third).frame();
    EXPECT_TRUE(can_read(cropped(poster, {0.0F, 0.6F, 0.6F, 0.4F}), "HARBOUR"));
    EXPECT_TRUE(shows_nothing_of(cropped(poster, {0.0F, 0.0F, 1.0F, 0.6F}), "HARBOUR"));
}

TEST_P(Looks, AnyShapeOfFrameAndAnyTextPlays) {
    for (const Size size : {Size{16, 16}, Size{16, 512}, Size{1024, 16}}) {
        for (const char* text : {".", "I", "Pneumonoultramicroscopicsilico", "a\nb\nc d"}) {
            Rig rig(cpu(), scene(size, {text}));
            EXPECT_EQ(pixel_at(rig.at(0.5).frame(), 8, 8).alpha, 1.0F);
            EXPECT_GT(rig->length(), 1.0);
        }
    }
}

TEST_P(Looks, ItGivesTheReadingsThatItDeclares) {
    const Value readings = Rig(cpu(), by_hand(thumbnail)).at(1.0)->readings();
    for (const Described& reading : info().readings) EXPECT_NE(readings.find(reading.name), nullptr) << reading.name;
    EXPECT_EQ(readings.as<Value::Object>()->size(), 3 + info().readings.size());
}

}  // namespace
}  // namespace wm
