// Text in several styles, titles in a series, and Japanese phrases.
#include "platform/typesetting.hpp"

namespace wm {
namespace {

using testing::ElementsAre;
using Styles = Typesetting;

TextRequest at_em(std::string text, std::vector<Span> spans = {}) {
    return {.text = std::move(text),
            .style = {"Manrope"},
            .box = {0.0F, 0.0F, 50.0F, 5.0F},
            .em = 1.0F,
            .spans = std::move(spans)};
}

TEST_F(Styles, EachSpanHasItsOwnSizeWeightAndInkOnOneBaseline) {
    const auto shape = set(
        at_em("HHH", {{.bytes = 1}, {.bytes = 1, .size = 0.5F, .ink = rgb(0xFF0000)}, {.bytes = 1, .weight = 800}}));
    const std::vector<Cluster>& letters = shape->clusters;
    EXPECT_NEAR(letters[1].ink.height, 0.5F * letters[0].ink.height, 1e-3F);
    EXPECT_NEAR(letters[1].ink.bottom(), letters[0].ink.bottom(), 1e-3F);
    EXPECT_TRUE(letters[1].colour == rgb(0xFF0000) && !letters[0].colour);
    EXPECT_NEAR(inked_area(*shape, 1), 0.25 * inked_area(*shape, 0), 2e-3);
    EXPECT_GT(inked_area(*shape, 2), 1.4 * inked_area(*shape, 0));
}

TEST_F(Styles, AColourChangesNeitherKerningNorJoins) {
    for (const auto& [text, first] : {std::pair<std::string, std::size_t>{"AVA", 1}, {"مرحبا", 6}}) {
        const auto coloured =
            set(at_em(text, {{.bytes = first, .ink = rgb(0xFF0000)}, {.bytes = text.size() - first}}));
        EXPECT_EQ(picture_of(*coloured), picture_of(*set(at_em(text)))) << text;
    }
}

TEST_F(Styles, ByMetricsAnyLettersShareABaseline) {
    const auto baseline = [&](const char* text, bool by_metrics) {
        TextRequest request = at_em(text);
        request.by_metrics = by_metrics;
        return set(request)->lines[0].baseline;
    };
    EXPECT_EQ(baseline("Hall", true), baseline("Haly", true));
    EXPECT_GT(baseline("Hall", false), baseline("Haly", false) + 0.05F);
}

TEST_F(Styles, JapaneseBreaksBetweenPhrases) {
    const auto shape = set({"今日は天気がいいので散歩に出かけましょう", {"Manrope"}, {0.0F, 0.0F, 1.07F, 0.6F}});
    EXPECT_THAT(lines_of(*shape), ElementsAre("今日は天気が", "いいので散歩に", "出かけましょう"));
}

}  // namespace
}  // namespace wm
