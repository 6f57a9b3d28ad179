// The tests' judges of legibility can themselves fail.
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

Rig solid(const std::string& text, Value::Object params = {}) {
    Scene scene = with_track(scene_of("plain", {text}, std::move(params)), {});
    scene.size = {640, 360};
    scene.title = {.in = 0.0};
    return {test_device(DeviceKind::cpu), scene};
}

Picture dimmed(Picture picture, int divisor) {
    for (std::uint8_t& level : picture.rgba) level /= divisor;
    return picture;
}

TEST(Legibility, NeedsEveryLetterInItsShapeAndWithContrast) {
    Rig rig = solid("HARBOUR");
    const Picture whole = rig.frame();
    EXPECT_TRUE(rig.shows("HARBOUR", whole));
    EXPECT_FALSE(rig.shows("HARBOUR", blanked(whole, {0.0F, 0.0F, 1.0F, 1.0F}))) << "nothing";
    EXPECT_FALSE(rig.shows("HARBOUR", blanked(whole, {0.78F, 0.0F, 0.22F, 1.0F}))) << "no last letter";
    EXPECT_FALSE(rig.shows("HARBOUR", blanked(whole, {0.0F, 0.48F, 1.0F, 0.52F}))) << "only the letters' tops";
    EXPECT_FALSE(rig.shows("HARBOUR", dimmed(whole, 32))) << "too faint";
    EXPECT_FALSE(rig.shows("HARBOUR", solid("LANTERN").frame())) << "another word";
    EXPECT_TRUE(rig.shows("HARB", blanked(whole, {0.78F, 0.0F, 0.22F, 1.0F})));
}

TEST(Legibility, FindsTextThatHasMoved) {
    const auto in_box = [](const char* box) { return solid("HARBOUR", {{"box", box}}); };
    EXPECT_TRUE(in_box("0.1,0.1,0.5,0.3").shows("HARBOUR", in_box("0.4,0.6,0.5,0.3").frame()));
}

TEST(Reader, ReadsOnlyWhatIsThere) {
    const Picture whole = solid("HARBOUR").frame();
    EXPECT_TRUE(can_read(whole, "HARBOUR"));
    EXPECT_FALSE(shows_nothing_of(whole, "HARBOUR"));
    EXPECT_FALSE(can_read(whole, "HARBOURS"));
    EXPECT_FALSE(can_read(blanked(whole, {0.78F, 0.0F, 0.22F, 1.0F}), "HARBOUR"));
    EXPECT_FALSE(can_read(dimmed(whole, 32), "HARBOUR"));
}

// A mask comes from the typesetter, so only a reader can tell that letters are joined, ordered or marked wrongly.
TEST(Reader, ReadsWhatTheTypesetterSetsInNineScripts) {
    for (const char* text : {"שלום עולם", "مرحبا بكم", "ยินดีต้อนรับ", "欢迎来到北京", "Καλή σας μέρα", "Добрый вечер",
                             "今夜は月が見える", "Tiếng Việt", "नमस्ते दुनिया"}) {
        EXPECT_TRUE(can_read(solid(text, {{"text_size", 0.16}}).frame(), text)) << text;
    }
}

}  // namespace
}  // namespace wm
