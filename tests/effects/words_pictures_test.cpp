// Any words, in any shape of frame. Scripts are spread over the effects; scripts/words-sheets shows every pair.
#include <gmock/gmock.h>

#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/vortex/words.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

constexpr Size tallest{360, 840};
constexpr Size usual{854, 480};
constexpr Size widest{1600, 200};

struct Poster {
    const char* effect;
    const char* text;
    Size size;
};

std::ostream& operator<<(std::ostream& out, const Poster& poster) {
    return out << poster.size.width << 'x' << poster.size.height;
}

class Scripts : public testing::TestWithParam<Poster> {};

// Each script at least twice, and each effect in each shape.
INSTANTIATE_TEST_SUITE_P(
    , Scripts,
    testing::Values(Poster{"dissolution", "שלום עולם", tallest}, Poster{"dissolution", "مرحبا بكم", widest},
                    Poster{"dissolution", "ยินดีต้อนรับ", usual}, Poster{"dissolution", "欢迎来到北京", usual},
                    Poster{"vapor", "Καλή σας μέρα", usual}, Poster{"vapor", "Добрый вечер", tallest},
                    Poster{"vapor", "Добрый вечер", widest}, Poster{"sidechain", "今夜は月が見える", widest},
                    Poster{"sidechain", "Καλή σας μέρα", widest}, Poster{"sidechain", "Tiếng Việt", tallest},
                    Poster{"sidechain", "नमस्ते दुनिया", usual}, Poster{"thermal", "مرحبا بكم", usual},
                    Poster{"thermal", "欢迎来到北京", widest}, Poster{"thermal", "नमस्ते दुनिया", tallest},
                    Poster{"thermal", "ยินดีต้อนรับ", usual}, Poster{"vortex", "שלום עולם", tallest},
                    Poster{"vortex", "今夜は月が見える", usual}, Poster{"vortex", "Tiếng Việt", usual},
                    Poster{"vortex", "Добрый вечер", widest}, Poster{"bounce", "مرحبا بكم", tallest},
                    Poster{"bounce", "नमस्ते दुनिया", widest}, Poster{"bounce", "欢迎来到北京", usual},
                    Poster{"fire", "مرحبا بكم", widest}, Poster{"fire", "欢迎来到北京", tallest},
                    Poster{"smoke", "欢迎来到北京", widest}, Poster{"smoke", "שלום עולם", tallest},
                    Poster{"ink", "مرحبا بكم", tallest}, Poster{"ink", "Добрый вечер", widest},
                    Poster{"frost", "नमस्ते दुनिया", tallest}, Poster{"frost", "今夜は月が見える", widest}),
    [](const auto& poster) { return poster.param.effect + std::to_string(poster.index); });

TEST_P(Scripts, AreLegibleFromTallFramesToWide) {
    const auto& [effect, text, size] = GetParam();
    Scene scene = scene_of(effect, {text});
    scene.size = size;
    Rig rig = Rig::poster(test_device(DeviceKind::cpu), scene);
    EXPECT_TRUE(rig.shows(text)) << text;
    EXPECT_THAT(rig->take_warnings(), testing::IsEmpty());
}

class AnyWords : public ForEachEffect {};
WM_FOR_EACH_EFFECT(AnyWords);

TEST_P(AnyWords, AHairlineFontIsLegible) {
    Scene thin = scene(usual, {"Harbour"});
    thin.font = "Lato Hairline";
    EXPECT_TRUE(Rig::poster(cpu(), thin).shows("Harbour"));
}

TEST_P(AnyWords, AWordOfThirtyLettersIsWholeInATallFrame) {
    const std::string word = "Rechtsschutzversicherungsmakler";
    EXPECT_TRUE(Rig::poster(cpu(), scene({720, 1680}, {word})).shows(word));
}

TEST(AnyWordsToRead, EastAsianCharactersGetTwiceTheTime) {
    const auto time_for = [&](std::string_view letter) {
        std::string text;
        for (int n = 0; n < 51; ++n) text += letter;
        Typesetter& typesetter = services_on(test_device(DeviceKind::cpu)).typesetter;
        return reading_time(*required(typesetter.set({text, {"Manrope"}, {0, 0, 1, 1}})));
    };
    EXPECT_DOUBLE_EQ(time_for("語"), 2.0 * time_for("ж"));
}

TEST(AnyWordsInVortex, MarksDoNotCountAsLettersAndIdeographsNeedMoreCells) {
    const auto mode_of = [](const std::string& text) {
        Workbench bench(test_device(DeviceKind::cpu), scene_of("vortex", {text}));
        return vortex::vortex_text(*bench.effect().story->texts[0]).is_line ? vortex::TextMode::line
                                                                            : vortex::TextMode::shape;
    };
    EXPECT_EQ(mode_of("Tie\u0302\u0301ng Vie\u0323\u0302t đe\u0323p la\u0306\u0301m"), vortex::TextMode::shape);
    EXPECT_EQ(mode_of("あのふねはもうみなとをでていきました"), vortex::TextMode::shape);
    EXPECT_EQ(mode_of("最後の渡船が静かに港を離れて行きました"), vortex::TextMode::line);
}

Coverage with_each_row(std::vector<std::uint8_t> row) {
    Coverage coverage{{static_cast<int>(row.size()), 5}, {}};
    for (int y = 0; y < 5; ++y) coverage.pixels.insert(coverage.pixels.end(), row.begin(), row.end());
    return coverage;
}

TEST(Hairlines, AThinStrokeGetsTheInkOfAWiderOneAndAWideOneIsLeft) {
    const Coverage kept = with_hairlines_kept(with_each_row({0, 20, 0, 0, 15, 15, 0, 0, 40, 255, 255, 90, 0}), 1.2F);
    using testing::AllOf, testing::Ge, testing::Le;
    const auto half = AllOf(Ge(152), Le(153));  // 0.6 of a pixel
    EXPECT_THAT(std::span(kept.pixels).subspan(2 * 13, 13),
                testing::ElementsAre(0, 255, 0, 0, half, half, 0, 0, 40, 255, 255, 90, 0));
}

TEST(Distances, AFaintPatchInTheInkIsAHole) {
    const std::vector<float> distances = signed_distances(with_each_row({255, 50, 50, 50, 50, 50, 255}));
    EXPECT_LE(distances[2 * 7 + 3], -2.0F);
}

}  // namespace
}  // namespace wm
