// What any effect is told of its text: the glyph table, its fields, and each glyph's progress.
#include <gmock/gmock.h>

#include "support/rig.hpp"

namespace wm {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

constexpr Rect canvas{0.0F, 0.0F, 2.0F, 1.0F};

// Solid squares in a row, each a tenth wide, with a tenth between them.
struct Squares final : Shape {
    explicit Squares(int count) {
        em = 0.1F;
        ink = {0.1F, 0.4F, 0.2F * static_cast<float>(count) - 0.1F, 0.1F};
        lines = {{ink, ink.bottom()}};
        for (int square = 0; square < count; ++square)
            clusters.push_back({"a", {0.1F + 0.2F * static_cast<float>(square), 0.4F, 0.1F, 0.1F}, {}});
    }

    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        Coverage drawn{pixels, std::vector<std::uint8_t>(pixels.area())};
        for (int index = 0; index < std::ssize(clusters); ++index) {
            const CellRange cells = Placement{pixels, area}.cells_under(clusters[index].ink.grown(-1e-4F));
            for (int y = cells.top; cluster.value_or(index) == index && y < cells.bottom; ++y)
                std::fill_n(&drawn.pixels[y * pixels.width + cells.left], cells.size().width, 255);
        }
        return drawn;
    }
};

Device& cpu() { return test_device(DeviceKind::cpu); }

Text set(const std::string& words) {
    return Text({required(services_on(cpu()).typesetter.set({words, {"Manrope"}, canvas, {}, 0.1F}))});
}

std::vector<int> each(const Text& text, int Glyph::*member) {
    std::vector<int> found;
    for (const Glyph& glyph : text.glyphs) found.push_back(glyph.*member);
    return found;
}

TEST(Texts, NumberTheirGlyphsByLetterWordAndLine) {
    const Text text = set("To be\nor");
    EXPECT_THAT(each(text, &Glyph::letter), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(each(text, &Glyph::word), ElementsAre(0, 0, 1, 1, 2, 2));
    EXPECT_THAT(each(text, &Glyph::line), ElementsAre(0, 0, 0, 0, 1, 1));
    EXPECT_EQ(text.letters_hash, set("To\nbe or").letters_hash);
}

TEST(Texts, ReadArabicFromTheRightAndKeepItsWordsJoined) {
    const Text text = set("مرحبا بكم");
    ASSERT_EQ(text.letters.size(), 2U);
    EXPECT_GT(text.letters[0].x, text.letters[1].right());
    EXPECT_EQ(set("北京").words.size(), 2U);
}

TEST(Texts, GiveEachGlyphItsColourAndEachPlaceItsDistance) {
    const auto squares = std::make_shared<Squares>(2);
    squares->clusters[1].colour = rgb(0x00FF00);
    const Text text({squares});
    const Placement grid{{100, 50}, {0.0F, 0.2F, 1.0F, 0.5F}};
    const auto at = [](std::size_t x, std::size_t y) { return 100 * y + x; };

    std::vector<std::uint8_t> pixels(4 * grid.size.area());
    text.colour(cpu(), grid).read(pixels);
    EXPECT_THAT(std::span(pixels).subspan(4 * at(15, 25), 4), ElementsAre(0, 0, 0, 0)) << "it takes the ink";
    EXPECT_THAT(std::span(pixels).subspan(4 * at(35, 25), 4), ElementsAre(0, 255, 0, 255));
    EXPECT_EQ(pixels[4 * at(25, 25) + 3], 0);

    // It is good to about half a cell.
    const std::vector<float> distances = values_of(text.distance(cpu(), grid));
    EXPECT_NEAR(distances[at(15, 25)], 0.045F, 0.006F);
    EXPECT_NEAR(distances[at(15, 5)], -0.145F, 0.006F);
}

class Progresses : public OnEachDevice {
  protected:
    // Each square's entrance or exit, which the field must agree with at its centre.
    std::vector<float> of_squares(const Stagger& stagger, double age, float Vec2::*which) {
        const Text text({squares});
        const Turns turns(text, stagger, canvas, 1);
        const Progress progress({.in = 1.0, .hold = 1.0, .out = 1.0}, age, turns, 0.5F);
        ScratchPool pool;
        const Workspace work{device(), pool};
        const Field& field = progress.field(work);
        std::vector<float> found;
        for (std::size_t glyph = 0; glyph < text.glyphs.size(); ++glyph) {
            const float4 probed = work.measure(field, Reduction::probe, text.glyphs[glyph].ink.centre());
            found.push_back(progress.of(glyph).*which);
            EXPECT_NEAR((Vec2{probed.x, probed.y}.*which), found.back(), 0.01F);
            EXPECT_NEAR(probed.z, 0.5F, 0.01F);
        }
        return found;
    }

    static auto are(const std::vector<float>& values) { return Pointwise(FloatNear(0.01F), values); }

    std::shared_ptr<Squares> squares = std::make_shared<Squares>(5);
};
WM_ON_EACH_DEVICE(Progresses);

TEST_P(Progresses, EachLetterHasItsTurn) {
    using enum Stagger::Order;
    const auto by_letter = [](Stagger::Order order) { return Stagger{Stagger::By::letter, order, 0.5F}; };
    EXPECT_THAT(of_squares(by_letter(forward), 0.5, &Vec2::x), are({1.0F, 0.75F, 0.5F, 0.25F, 0.0F}));
    EXPECT_THAT(of_squares(by_letter(backward), 0.5, &Vec2::x), are({0.0F, 0.25F, 0.5F, 0.75F, 1.0F}));
    EXPECT_THAT(of_squares(by_letter(centre), 0.5, &Vec2::x), are({0.0F, 0.5F, 1.0F, 0.5F, 0.0F}));
    EXPECT_THAT(of_squares(by_letter(centre), 2.5, &Vec2::y), are({1.0F, 0.5F, 0.0F, 0.5F, 1.0F}));
    std::vector<float> shuffled = of_squares(by_letter(random), 0.5, &Vec2::x);
    EXPECT_FALSE(std::ranges::is_sorted(shuffled, std::greater()));
    std::ranges::sort(shuffled);
    EXPECT_THAT(shuffled, are({0.0F, 0.25F, 0.5F, 0.75F, 1.0F}));
}

TEST_P(Progresses, AnyStaggerBeginsAtExactlyZeroAndEndsAtExactlyOne) {
    using enum Stagger::By;
    for (const Stagger::By by : {sweep, line, word, letter, all}) {
        for (const float share : {0.0F, 0.41F, 1.0F}) {
            EXPECT_THAT(of_squares({.by = by, .share = share}, 0.0, &Vec2::x), testing::Each(0.0F));
            EXPECT_THAT(of_squares({.by = by, .share = share}, 1.0, &Vec2::x), testing::Each(1.0F));
            EXPECT_THAT(of_squares({.by = by, .share = share}, 2.0, &Vec2::y), testing::Each(0.0F));
            EXPECT_THAT(of_squares({.by = by, .share = share}, 3.0, &Vec2::y), testing::Each(1.0F));
        }
    }
}

}  // namespace
}  // namespace wm
