// What a person should see of any effect.
#include <algorithm>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"
#include "support/reader.hpp"

namespace wm {
namespace {

class Looks : public ForEachEffect {};
WM_FOR_EACH_EFFECT(Looks);

class SlowLooks : public ForEachEffect {};
WM_FOR_EACH_EFFECT(SlowLooks);

TEST_P(Looks, PostersAreLegibleInLandscapeAndPortrait) {
    EXPECT_TRUE(Rig::poster(cpu(), scene(portrait)).shows("HARBOUR"));
    EXPECT_TRUE(Rig::poster(cpu(), scene(landscape), 1).shows("WINTER"));
}

TEST_P(SlowLooks, PostersAreLegibleOnGl) {
    for (const Size size : {landscape, portrait}) {
        EXPECT_TRUE(Rig::poster(gl(), scene(size)).shows("HARBOUR")) << size.width << " wide";
    }
}

// A mask cannot tell that the typesetter chose the wrong glyphs.
TEST_P(Looks, TesseractReadsThePoster) {
    EXPECT_TRUE(can_read(Rig::poster(cpu(), scene(landscape, {"HARBOUR"})).frame(), "HARBOUR"));
}

TEST_P(Looks, ASentenceWrapsAndIsLegible) {
    const std::string sentence = "The last ferry leaves at dusk";
    for (const Size size : {landscape, portrait}) {
        EXPECT_TRUE(Rig::poster(cpu(), scene(size, {sentence})).shows(sentence)) << size.width << " wide";
    }
}

TEST_P(Looks, PresetsAreLegibleAndOneIsLight) {
    EXPECT_GE(info().presets.size(), 3U);
    double lightest = 0.0;
    for (const Preset& preset : info().presets) {
        Scene dressed = scene(landscape);
        dressed.preset = preset.name;
        Rig poster = Rig::poster(cpu(), dressed);
        EXPECT_TRUE(poster.shows("HARBOUR")) << preset.name;
        lightest = std::max(lightest, mean_luminance(poster.frame()));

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
    EXPECT_TRUE(rig.shows("HARBOUR", laid_over(poster, rgb(0x101418))) ||
                rig.shows("HARBOUR", laid_over(poster, rgb(0xFFFFFF))));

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
    Rig rig = Rig::poster(cpu(), third);
    const Picture poster = rig.frame();
    EXPECT_TRUE(rig.shows("HARBOUR", blanked(blanked(poster, {0.0F, 0.0F, 1.0F, 0.68F}), {0.52F, 0.0F, 0.48F, 1.0F})));
    EXPECT_FALSE(rig.shows("HARBOUR", blanked(poster, {0.0F, 0.6F, 0.6F, 0.4F})));
}

// A frame may be too small for its words to be read, but they always leave a mark on it.
TEST_P(Looks, AnyShapeOfFrameShowsSomethingOfAnyText) {
    for (const Size size : {Size{16, 16}, Size{16, 512}, Size{1024, 16}}) {
        std::vector<Picture> frames;
        for (const char* text : {".", "I", "Pneumonoultramicroscopicsilico", "a\nb\nc d"}) {
            Rig playing(cpu(), scene(size, {text}));
            EXPECT_EQ(pixel_at(playing.at(0.5).frame(), 8, 8).alpha, 1.0F);
            EXPECT_GT(playing->length(), 1.0);

            const Picture held = Rig(cpu(), title(size, {.in = 0.0, .hold = 1.0}, {text})).at(0.1).frame();
            EXPECT_GT(mean_alpha(held), 0.0) << text << " at " << size.width << 'x' << size.height;
            for (const Picture& other : frames)
                EXPECT_FALSE(same_bytes(held, other)) << text << " at " << size.width << 'x' << size.height;
            frames.push_back(held);
        }
    }
}

TEST_P(Looks, ItGivesTheReadingsThatItDeclares) {
    Rig rig(cpu(), by_hand(thumbnail));
    const Value before = rig->readings();
    const Value readings = rig.at(3.0)->readings();
    for (const Described& reading : info().readings) EXPECT_NE(readings.find(reading.name), nullptr) << reading.name;
    EXPECT_EQ(readings.as<Value::Object>()->size(), 3 + info().readings.size());
    const auto has_changed = [&](const Described& each) {
        return *before.find(each.name) != *readings.find(each.name);
    };
    EXPECT_TRUE(std::ranges::any_of(info().readings, has_changed));
}

}  // namespace
}  // namespace wm
