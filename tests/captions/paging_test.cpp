// Where pages and their lines break.
#include "captions/paging.hpp"

#include <gmock/gmock.h>

#include "core/ascii.hpp"
#include "core/utf8.hpp"

namespace wm::captions {
namespace {

using testing::ElementsAre;

// Its words come at an even pace. A "~" stands for a pause of half a second.
Subtitle cue_of(std::string_view line, double start = 0.0, double pace = 0.35) {
    Subtitle cue{start, start};
    for (const std::string_view word : ascii::split(line, " ", 1000)) {
        if (word != "~")
            cue.words.push_back({std::string(word), cue.end, cue.end + pace,
                                 cue.words.empty() || are_spaced(cue.words.back().text, word)});
        cue.end += word == "~" ? 0.5 : pace;
    }
    return cue;
}

// Every character is one em wide.
std::vector<std::string> texts_of(const std::vector<Subtitle>& cues, float width, int lines,
                                  std::optional<int> words = {}) {
    const auto width_of = [](const std::string& word) { return static_cast<float>(count_characters(word)); };
    std::vector<std::string> texts;
    for (const Page& page : pages_of(cues, {width, lines, words, 1.0F, width_of})) texts.push_back(page.text);
    return texts;
}

TEST(Paging, ASentenceOrAClauseEndsAPage) {
    EXPECT_THAT(texts_of({cue_of("We left very early. Nobody saw us go")}, 30, 1),
                ElementsAre("We left very early.", "Nobody saw us go"));
    EXPECT_THAT(texts_of({cue_of("Once it rained, everyone ran back inside")}, 30, 1),
                ElementsAre("Once it rained,", "everyone ran back inside"));
}

TEST(Paging, APauseIsAsGoodAsAComma) {
    EXPECT_THAT(texts_of({cue_of("one two six ~ ten one two six ten")}, 24, 1),
                ElementsAre("one two six", "ten one two six ten"));
}

TEST(Paging, NoLineEndsWithAnArticleOrAPreposition) {
    EXPECT_THAT(texts_of({cue_of("she looked at the old lighthouse")}, 22, 2),
                ElementsAre("she looked\nat the old lighthouse"));
}

TEST(Paging, EachSpeakerHasALine) {
    Subtitle cue = cue_of("Ready? Yes.");
    cue.words[0].text = "- Ready?";
    cue.words[1].text = "- Yes.";
    for (const std::string& page : texts_of({cue}, 40, 2)) EXPECT_THAT(page, testing::Not(testing::HasSubstr("? -")));
}

TEST(Paging, CuesStayApartUnlessEachIsOneWord) {
    EXPECT_THAT(texts_of({cue_of("row row"), cue_of("your boat", 0.7)}, 40, 2), ElementsAre("row row", "your boat"));
    EXPECT_THAT(texts_of({cue_of("row"), cue_of("your", 0.35), cue_of("boat", 0.7), cue_of("away", 5.0)}, 40, 2),
                ElementsAre("row your boat", "away"));
}

TEST(Paging, AWordThatWouldFlashBySharesItsPage) {
    Subtitle cue = cue_of("hardly a sound");
    cue.words[1].end = cue.words[2].start = cue.words[1].start + 0.03;
    EXPECT_EQ(texts_of({cue}, 40, 1, 1).size(), 2U);
    EXPECT_THAT(texts_of({cue_of("hardly a sound")}, 40, 1, 1), ElementsAre("hardly", "a", "sound"));
}

TEST(Paging, JapaneseBreaksBetweenPhrasesHoweverItIsTimed) {
    EXPECT_THAT(texts_of({cue_of("今 日 は と て も 良 い 天 気 で す", 0.0, 0.15)}, 7, 2),
                ElementsAre("今日はとても\n良い天気です"));
}

TEST(Paging, EveryWordShowsOnceInOrderAndWithinTheWidth) {
    std::string line = "a";
    for (int word = 1; word < 400; ++word)
        line += " " + std::string(1 + word * 7 % 11, 'x') + (word % 13 == 0 ? "," : "");
    for (const int lines : {1, 2, 4}) {
        std::string joined;
        for (const std::string& page : texts_of({cue_of(line)}, 17, lines)) {
            const std::vector<std::string_view> rows = ascii::split(page, "\n", 9);
            EXPECT_LE(std::ssize(rows), lines);
            for (const std::string_view row : rows) {
                EXPECT_LE(row.size(), 17U);
                joined.append(joined.empty() ? "" : " ").append(row);
            }
        }
        EXPECT_EQ(joined, line);
    }
}

}  // namespace
}  // namespace wm::captions
