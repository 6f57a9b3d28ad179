// Fitting, wrapping, clusters and drawing.
#include <span>
#include <thread>

#include "core/limits.hpp"
#include "platform/typesetting.hpp"

namespace wm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Layout = Typesetting;

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t n = 0; n < times; ++n) all += text;
    return all;
}

TEST_F(Layout, InkFillsTheBoxOneWayAndNeverLeavesIt) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Recursive", "Stay"},
        {"Anton", "Donaudampfschifffahrtsgesellschaft"},
        {"Manrope", "The quick brown fox jumps over the lazy dog, and keeps on running until nightfall."},
        {"Recursive Italic", "jiffy of"},
        {"Manrope Italic", "jiffy of"},
        {"Recursive", "Ặ a\u0301\u0308\u0303\u0304 q\u0323\u0324"},
        {"Anton", "مرحبا بالعالم 123"},
        {"Manrope", "שלום 2024 עולם (abc)!"},
        {"Recursive", "नमस्ते दुनिया"},
        {"Recursive", "🇫🇷 hot 🔥"}};
    for (const Rect box : {wide_box, tall_box}) {
        for (const auto& [font, text] : cases) {
            SCOPED_TRACE(text);
            const auto shape = set({text, {font}, box});
            const Rect ink = shape->ink;
            EXPECT_TRUE(ink.x >= box.x && ink.y >= box.y && ink.right() <= box.right() && ink.bottom() <= box.bottom());
            EXPECT_NEAR(std::max(ink.width / box.width, ink.height / box.height), 1.0, 1e-3);
            EXPECT_LT(length(ink.centre() - box.centre()), 1e-4F);
            // Two pixels, and the clear border round an emoji.
            const float margin = 2.0F / 400.0F + 0.02F * shape->em;
            EXPECT_LT(largest_gap(drawn_bounds(*shape, {0.0F, 0.0F, 1.8F, 1.0F}, {720, 400}), ink), margin);
            EXPECT_EQ(shape->missing, "");
        }
    }
}

TEST_F(Layout, EachLineIsAlignedByItsInk) {
    TextRequest request{
        "jot\nWaterfall", {.font = "Manrope", .align = Align::left}, wide_box, VerticalAlign::top, 0.1F};
    const auto top_left = set(request);
    request.style.align = Align::right;
    request.valign = VerticalAlign::bottom;
    const auto bottom_right = set(request);

    EXPECT_NEAR(top_left->ink.y, wide_box.y, 1e-5);
    EXPECT_NEAR(bottom_right->ink.bottom(), wide_box.bottom(), 1e-5);
    for (const int n : {0, 1}) {
        EXPECT_NEAR(top_left->lines.at(n).ink.x, wide_box.x, 1e-5);
        EXPECT_NEAR(bottom_right->lines.at(n).ink.right(), wide_box.right(), 1e-5);
    }
}

TEST_F(Layout, WrapsBetweenWordsToSuitTheBox) {
    EXPECT_THAT(lines_of(*set({"OPEN LATE", {"Anton"}, wide_box})), ElementsAre("OPEN LATE"));
    EXPECT_THAT(lines_of(*set({"OPEN LATE", {"Anton"}, tall_box})), ElementsAre("OPEN", "LATE"));
    EXPECT_THAT(lines_of(*set({"OPEN\u00A0LATE", {"Anton"}, tall_box})), ElementsAre("OPEN\u00A0LATE"));
}

TEST_F(Layout, LinesAreBalanced) {
    // Cells are 0.6 em wide, so 15 fit a line, and filling the first would leave one word on the second.
    const auto shape =
        set({.text = "aaa bbb ccc ddd eee", .style = {"Recursive Mono"}, .box = {0, 0, 0.92F, 1}, .em = 0.1F});
    EXPECT_THAT(lines_of(*shape),
                testing::AnyOf(ElementsAre("aaa bbb ccc", "ddd eee"), ElementsAre("aaa bbb", "ccc ddd eee")));
}

TEST_F(Layout, AWordIsBrokenOnlyWhereItWouldBeTiny) {
    EXPECT_EQ(set({"Extraordinarily", {"Recursive"}, tall_box})->lines.size(), 1U);

    const std::string word = repeated("abcde", 20);
    const auto shape = set({word, {"Recursive"}, tall_box});
    const std::vector<std::string> lines = lines_of(*shape);
    EXPECT_GT(lines.size(), 3U);
    EXPECT_EQ(std::accumulate(lines.begin(), lines.end(), std::string()), word);
}

TEST_F(Layout, ALongWordIsBrokenIntoFewParts) {
    const auto shape = set({"Pneumonoultramicroscopicsilico", {"Recursive"}, {0.06F, 0.3F, 0.3F, 0.44F}});
    EXPECT_THAT(shape->lines.size(), testing::AnyOf(2U, 3U));
    EXPECT_GT(shape->em, 0.03F);
}

TEST_F(Layout, ALoneStopIsNoSlab) {
    EXPECT_LT(set({".", {"Anton"}, wide_box})->ink.height, wide_box.height / 2.0F);
    EXPECT_NEAR(set({"a", {"Anton"}, wide_box})->ink.height, wide_box.height, 1e-3);
}

TEST_F(Layout, ChineseAndThaiWrapWithoutSpacesAndNoLineStartsWithAStop) {
    const auto lines = lines_of(*set({repeated("夜色降临，渡船离岸。", 3), {"Manrope"}, tall_box}));
    EXPECT_GT(lines.size(), 4U);
    for (const std::string& line : lines) EXPECT_FALSE(line.starts_with("，") || line.starts_with("。")) << line;
    EXPECT_THAT(lines_of(*set({"ยินดีต้อนรับ", {"Manrope"}, tall_box})), ElementsAre("ยินดี", "ต้อนรับ"));
}

TEST_F(Layout, JapaneseAndKoreanWrapWherePhrasesEnd) {
    EXPECT_THAT(lines_of(*set({"今夜は月が見える", {"Manrope"}, tall_box})), ElementsAre("今夜は", "月が", "見える"));
    EXPECT_THAT(lines_of(*set({"안녕하세요 여러분", {"Manrope"}, tall_box})), ElementsAre("안녕하세요", "여러분"));
}

TEST_F(Layout, APhraseIsBrokenToKeepAGivenSize) {
    const auto shape = set({.text = "ありがとう", .style = {"Manrope"}, .box = tall_box, .em = 0.14F});
    EXPECT_FALSE(shape->shrunk);
    EXPECT_EQ(shape->lines.size(), 2U);
}

TEST_F(Layout, AGivenSizeIsKeptIfItFitsAndElseShrunk) {
    const auto fits = set({.text = "Stay a little longer", .style = {"Recursive"}, .box = tall_box, .em = 0.1F});
    EXPECT_EQ(fits->em, 0.1F);
    EXPECT_FALSE(fits->shrunk);

    const auto large = set({.text = "Stay a little longer", .style = {"Recursive"}, .box = tall_box, .em = 0.5F});
    EXPECT_TRUE(large->shrunk);
    EXPECT_LE(large->ink.width, tall_box.width);
    EXPECT_LE(large->ink.height, tall_box.height);
}

TEST_F(Layout, BaselinesAreALineHeightApartAndBlankLinesCount) {
    const auto shape = line("a\nn\n\nc", {.font = "Manrope", .line_height = 1.3F});
    ASSERT_EQ(shape->lines.size(), 3U);
    EXPECT_NEAR(shape->lines[1].baseline - shape->lines[0].baseline, 1.3, 1e-5);
    EXPECT_NEAR(shape->lines[2].baseline - shape->lines[1].baseline, 2.6, 1e-5);
}

TEST_F(Layout, LinesOpenRatherThanTouch) {
    const auto shape = line("gjy\nÅẾ", {.font = "Anton", .line_height = 1.0F});
    EXPECT_LT(shape->lines.at(0).ink.bottom(), shape->lines.at(1).ink.y);
}

TEST_F(Layout, TrackingPartsLettersButNotJoinedScripts) {
    const auto widening = [&](const char* text) {
        return line(text, {.font = "Manrope", .tracking = 0.25F})->ink.width - line(text, {"Manrope"})->ink.width;
    };
    EXPECT_NEAR(widening("HINGE"), 4 * 0.25, 1e-4);
    EXPECT_NEAR(widening("مرحبا"), 0.0, 1e-4);
}

TEST_F(Layout, ClustersRunLeftToRightWhateverTheScript) {
    const auto hebrew = line("אב 12 גד", {"Manrope"});
    EXPECT_THAT(clusters_of(*hebrew), ElementsAre("ד", "ג", " ", "1", "2", " ", "ב", "א"));
    EXPECT_TRUE(hebrew->lines.at(0).right_to_left);
    for (std::size_t n = 1; n < hebrew->clusters.size(); ++n) {
        EXPECT_NEAR(hebrew->clusters[n].cell.x, hebrew->clusters[n - 1].cell.right(), 1e-4);
    }

    const auto mixed = line("a אב c", {"Manrope"});
    EXPECT_THAT(clusters_of(*mixed), ElementsAre("a", " ", "ב", "א", " ", "c"));
    EXPECT_FALSE(mixed->lines.at(0).right_to_left);
}

TEST_F(Layout, RightToLeftTextWrapsInReadingOrder) {
    EXPECT_THAT(lines_of(*set({"אבג דהו", {"Manrope"}, tall_box})), ElementsAre("גבא", "והד"));
}

TEST_F(Layout, MarksConjunctsAndJoinedEmojiStayWhole) {
    const std::string family = "👨\u200D👩\u200D👧";
    EXPECT_THAT(clusters_of(*line("q\u0301\u0323x", {"Recursive"})), ElementsAre("q\u0301\u0323", "x"));
    EXPECT_THAT(clusters_of(*line("क्षत्रिय", {"Recursive"})), ElementsAre("क्ष", "त्रि", "य"));
    EXPECT_THAT(clusters_of(*line(family + "🇫🇷👍🏽", {"Recursive"})), ElementsAre(family, "🇫🇷", "👍🏽"));
}

TEST_F(Layout, AccentsStandOnTheirLetterInFontsThatDoNotPlaceThem) {
    for (const char* font : {"Anton", "Manrope", "Recursive", "Recursive Mono"}) {
        const auto size_of = [&](const char* text) { return line(text, {font})->ink.extent(); };
        for (const auto& [plain, marked] :
             {std::pair{"Z", "Z\u0308"}, {"q", "q\u0307"}, {"e\u0301", "e\u0301\u0308"}}) {
            EXPECT_GT(size_of(marked).y, size_of(plain).y + 0.1F) << font << " " << marked;
            EXPECT_LT(size_of(marked).x, size_of(plain).x + 0.1F) << font << " " << marked;
        }
    }
}

TEST_F(Layout, ALetterWithItsAccentsApartIsTheComposedOne) {
    EXPECT_EQ(picture_of(*line("Vie\u0323\u0302t", {"Anton"})), picture_of(*line("Vi\u1EC7t", {"Anton"})));
}

TEST_F(Layout, ArabicLettersJoin) {
    const auto shape = line("ببب", {"Manrope"});
    ASSERT_EQ(shape->clusters.size(), 3U);
    EXPECT_GE(shape->clusters[0].ink.right(), shape->clusters[1].ink.x);
    EXPECT_GE(shape->clusters[1].ink.right(), shape->clusters[2].ink.x);
}

TEST_F(Layout, MarkupIsOnlyText) {
    const std::string text = "<b>&amp;</b> <span _x %s";
    EXPECT_THAT(lines_of(*line(text, {"Manrope"})), ElementsAre(text));
}

TEST_F(Layout, ControlCharactersAreSpacesAndStrayBytesAreMarked) {
    EXPECT_THAT(lines_of(*line(std::string("a\tb\0c\xFF", 6), {"Manrope"})), ElementsAre("a b c\uFFFD"));
}

TEST_F(Layout, InvisibleCharactersDrawNothingAndAreNotMissing) {
    const auto shape = line("\uFEFFH\u200B\u00AD\u200E\u2060\uFE0F\u2066\u2069\u0085\u009BH", {"Anton"});
    EXPECT_EQ(shape->missing, "");
    EXPECT_NEAR(inked_area(*shape) / inked_area(*line("H", {"Anton"})), 2.0, 0.02);
}

TEST_F(Layout, BlankTextIsAnEmptyShape) {
    for (const char* text : {"", " \n ", "\u200B"}) {
        const auto shape = set({text, {"Anton"}, wide_box});
        EXPECT_THAT(shape->lines, IsEmpty());
        EXPECT_EQ(shape->draw(wide_box, {8, 4}, {}).pixels, std::vector<std::uint8_t>(32));
    }
}

TEST_F(Layout, TheLongestTextsFitWithNoLetterLost) {
    for (const std::string unit : {"word ", "w", "w\n"}) {
        const std::string text = repeated(unit, limits::characters / unit.size());
        const auto shape = set({text, {"Manrope"}, wide_box});
        EXPECT_EQ(std::ranges::count(shape->clusters, "w", &Cluster::text), std::ranges::count(text, 'w'));
        EXPECT_LE(shape->ink.right(), wide_box.right());
        EXPECT_LE(shape->ink.bottom(), wide_box.bottom());
    }
}

using Drawing = Typesetting;

TEST_F(Drawing, TheInkedAreaIsTheSameAtAnyResolution) {
    // Hinting would move each stem by a good part of its width at the small size.
    const auto shape = set({"Hamburg", {"Manrope"}, wide_box});
    EXPECT_NEAR(inked_area(*shape, {}, {67, 19}) / inked_area(*shape, {}, {1920, 700}), 1.0, 0.02);
}

TEST_F(Drawing, APartEqualsThatPartOfTheWhole) {
    const auto shape = set({"Stay", {"Recursive"}, wide_box});
    const Coverage whole = shape->draw({0.0F, 0.0F, 2.0F, 1.0F}, {256, 128}, {});
    const Coverage part = shape->draw({0.5F, 0.25F, 65.0F / 128.0F, 0.5F}, {65, 64}, {});
    int worst = 0;
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 65; ++x) {
            worst = std::max(worst, std::abs(part.pixels.at(y * 65 + x) - whole.pixels.at((y + 32) * 256 + x + 64)));
        }
    }
    EXPECT_GT(sum_of(part), 100.0);
    EXPECT_LE(worst, 255 / 15);  // Cairo samples 15 rows in a pixel
}

TEST_F(Drawing, ClustersAloneLieInTheirInkAndAddUpToTheWhole) {
    const auto shape = set({"Hé אב\nक्षि 😀", {.font = "Manrope", .tracking = 0.05F}, wide_box});
    double total = 0.0;
    for (int n = 0; n < std::ssize(shape->clusters); ++n) {
        const Cluster& cluster = shape->clusters[n];
        total += inked_area(*shape, n);
        if (cluster.text == " ") continue;
        const float margin = 2.0F / 400.0F + 0.02F * shape->em;
        EXPECT_LT(largest_gap(drawn_bounds(*shape, {0.0F, 0.0F, 1.8F, 1.0F}, {720, 400}, n), cluster.ink), margin)
            << cluster.text;
    }
    EXPECT_NEAR(total / inked_area(*shape), 1.0, 0.005);
}

TEST_F(Drawing, AColourEmojiKeepsItsFeatures) {
    const auto shape = line("😀", {"Anton"});
    // A face is a disc, which covers pi/4 = 0.785 of its bounds. The eyes and mouth take some of that.
    const double share = inked_area(*shape) / (shape->ink.width * shape->ink.height);
    EXPECT_GT(share, 0.5);

    const Coverage face = shape->draw(shape->ink.grown(-0.2F * shape->ink.width), {40, 40}, {});
    EXPECT_GT(std::ranges::count_if(face.pixels, [](int cover) { return cover < 80; }), 1600 / 20);
    EXPECT_GT(std::ranges::count_if(face.pixels, [](int cover) { return cover > 240; }), 1600 / 2);
}

TEST_F(Drawing, InOneInkAFlagsStripesStandApart) {
    const auto shape = line("🇫🇷", {"Anton"});
    const Coverage across = shape->draw({shape->ink.x, shape->ink.centre().y, shape->ink.width, 0.01F}, {120, 1}, {});
    for (const int stripe : {20, 60, 100}) EXPECT_GT(across.pixels[stripe], 200);
    for (const int seam : {40, 80}) EXPECT_LT(std::ranges::min(std::span(across.pixels).subspan(seam - 6, 12)), 64);
}

TEST_F(Drawing, ThreadsAndTypesettersGiveTheSameBytes) {
    const TextRequest request{"Stay שלום 🔥", {"Recursive Mono"}, wide_box};
    const auto shape = set(request);
    std::vector<std::uint8_t> shared;
    std::vector<std::uint8_t> own;
    std::thread other([&] {
        shared = picture_of(*shape);
        const auto second = make_pango_typesetter();
        own = picture_of(**second->set(request));
    });
    const std::vector<std::uint8_t> here = picture_of(*shape);
    other.join();
    EXPECT_EQ(shared, here);
    EXPECT_EQ(own, here);
}

}  // namespace
}  // namespace wm
