// What is particular to the pictures of Neon, Chrome and Handwriting.
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

constexpr Size size{640, 360};

Device& cpu() { return test_device(DeviceKind::cpu); }

Scene title(std::string_view effect, const std::string& words, Value::Object params = {}) {
    Scene scene = scene_of(effect, {words}, std::move(params));
    scene.size = size;
    scene.title = {.in = 1.0, .hold = 9.0};
    scene.background.kind = Background::Kind::transparent;
    return scene;
}

// Stripes of two greys, each a sixteenth of the frame wide.
Picture over_stripes(const Scene& scene, std::uint8_t dark, std::uint8_t light) {
    const auto stripes = std::make_shared<Picture>(Picture::blank(size));
    for (std::size_t at = 0; at < stripes->rgba.size(); ++at)
        stripes->rgba[at] = at % 4 == 3 ? 255 : (at / 160 % 2 == 0 ? dark : light);
    Rig rig(cpu(), scene);
    rig->set_background({Background::Kind::picture, {}, "stripes"}, stripes);
    return rig.at(1.5).frame();
}

TEST(Handwriting, EndsOnExactlyTheFontsShapesInAnyScript) {
    for (const char* words : {"Quickly & well", "مرحبا", "欢迎"}) {
        Scene scene = title("handwriting", words);
        Workbench bench(cpu(), scene);
        const Picture written = Rig(cpu(), scene).at(1.0).frame();
        bench.look([&](const Moment& moment) {
            const Coverage font = moment.text.draw(moment.whole(size));
            for (std::size_t pixel = 0; pixel < size.area(); ++pixel)
                ASSERT_NEAR(written.rgba[4 * pixel + 3], font.pixels[pixel], 2) << words;
        });
    }
}

TEST(Handwriting, ShowsItsPenOnlyWhereItIsWanted) {
    const auto ink_above = [](Value::Object params) {
        params.emplace_back("box", "0.1,0.5,0.8,0.45");
        return mean_alpha(
            cropped(Rig(cpu(), title("handwriting", "Hand", params)).at(0.5).frame(), {0.0F, 0.0F, 1.0F, 0.5F}));
    };
    EXPECT_EQ(ink_above({}), 0.0);
    EXPECT_GT(ink_above({{"pen", true}}), 0.002);
}

TEST(Chrome, AClearLiquidShowsWhatIsBesideItAndMetalDoesNot) {
    const auto stripes_in = [](double clarity) {
        Scene scene = title(
            "chrome", "l",
            {{"clarity", clarity}, {"drops", 0}, {"box", "0.4,0,0.2625,1"}, {"ink", "white"}, {"text_size", 0.7}});
        scene.font = "Manrope ExtraBold";
        // The stem lies wholly on a dark stripe, so only a lens can show the light ones.
        const Rect stem{0.52F, 0.4F, 0.022F, 0.2F};
        return mean_difference(cropped(over_stripes(scene, 40, 40), stem), cropped(over_stripes(scene, 40, 240), stem));
    };
    EXPECT_GT(stripes_in(1.0), 5.0);
    EXPECT_LT(stripes_in(0.0), 1.0);
}

TEST(Neon, LightsAPictureByHowPaleThatIs) {
    const Scene scene = title("neon", "—", {{"box", "0.1,0.3,0.8,0.4"}, {"ink", "red"}});
    const auto redness_on = [&](std::uint8_t grey) {
        const Picture near = cropped(over_stripes(scene, grey, grey), {0.45F, 0.35F, 0.1F, 0.05F});
        return static_cast<int>(near.rgba[0]) - near.rgba[2];
    };
    EXPECT_GT(redness_on(10), 10);
    EXPECT_GT(redness_on(200), redness_on(10) + 10);
}

}  // namespace
}  // namespace wm
