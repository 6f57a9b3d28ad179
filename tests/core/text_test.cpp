// Users' words: as passages, as numbers, and quoted in messages.
#include <array>

#include "core/decimal.hpp"
#include "core/passages.hpp"
#include "core/random.hpp"
#include "core/samples.hpp"
#include "core/scene.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

using testing::HasSubstr;

std::string cleaned(std::string text) {
    const auto passages = clean_passages({std::move(text)});
    return passages ? passages->front().text : refusal(passages);
}

std::string repeated(std::string_view piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
}

TEST(Passages, TextAsPeopleSaveItIsTheCleanText) {
    for (const char* text :
         {"Stay\r\nlate\r\n", "Stay\rlate", "Stay\u2028late", "\uFEFFStay\nlate", "\n  Stay\nlate\t\u00A0",
          "\x1b[01;31m\x1b[KStay\x1b(B\x1b[m\nlate", "\x1b]8;;file:///a\aStay\x1b]8;;\x1b\\\nlate"}) {
        EXPECT_EQ(cleaned(text), "Stay\nlate") << in_quotes(text);
    }
}

TEST(Passages, MarkupScriptsAndJoinersStayAsTheyAre) {
    for (const char* text : {"<b>&amp;</b> $(date) %s \\n [1m", "two\n\n  lines", "مرحبا\u200F", "👩\u200D🚀❤\uFE0F"}) {
        EXPECT_EQ(cleaned(text), text);
    }
}

TEST(Passages, BlankOnesAreRefusedByPlace) {
    for (const char* text : {"", " \t\r\n", "\u3000\u200B", "\u200D\uFE0F", "\x1b[0m"}) {
        EXPECT_EQ(refusal(clean_passages({"Stay", text})),
                  "text[1]: the passage is blank; write something, or leave it out");
    }
}

TEST(Passages, OtherEncodingsAreRefusedByByte) {
    // Latin-1, a cut character, an overlong slash, a surrogate, and a code past Unicode's last.
    for (const char* tail : {"\xE9 au lait", "\xE2\x82", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_EQ(cleaned(std::string("Caf") + tail), "text: byte 4 is not valid UTF-8; save the text as UTF-8");
    }
}

TEST(Passages, TheLimitCountsCharactersOfAllPassagesTogether) {
    const std::string half = repeated("語", 10'000);
    EXPECT_TRUE(clean_passages({half + half + "\r\n"}));
    EXPECT_TRUE(clean_passages({half, half}));
    EXPECT_THAT(refusal(clean_passages({half + half + "!"})), HasSubstr("limit of 20000 characters"));
    EXPECT_THAT(refusal(clean_passages({half, half, "!"})), HasSubstr("limit of 20000 characters"));
}

TEST(Passages, AThousandAreTheMost) {
    EXPECT_TRUE(clean_passages(std::vector<Passage>(1000, "a")));
    EXPECT_THAT(refusal(clean_passages(std::vector<Passage>(1001, "a"))), HasSubstr("limit of 1000;"));
}

Result<Scene> scene_of(std::size_t count, const std::string& passage, Value::Object keys, const Value& last = {}) {
    Value::Array text(count, passage);
    if (!last.is_null()) text.back() = last;
    keys.insert(keys.end(), {{"effect", "any"}, {"text", text}});
    return parse_scene(keys);
}

TEST(Passages, AnyTimeInTheSceneRaisesTheLimits) {
    EXPECT_THAT(refusal(scene_of(1001, "a", {})), HasSubstr("limit of 1000; use fewer (a scene may have 20000 timed"));
    EXPECT_THAT(refusal(scene_of(2, repeated("a", 10'001), {})), HasSubstr("timed passages may have 1000000 in all"));
    for (const char* key : {"in", "hold", "out"}) EXPECT_TRUE(scene_of(1001, "a", {{key, 1}})) << key;
    for (const char* key : {"at", "in", "hold", "out"}) {
        EXPECT_TRUE(scene_of(1001, "a", {}, Value::Object{{"text", "a"}, {key, 1}})) << key;
    }
}

TEST(Passages, TimedOnesHaveLimitsToo) {
    const Value::Object timed{{"hold", 1}, {"events", Value::Array{Value::Object{{"t", 1}, {"cue", 19'999}}}}};
    EXPECT_TRUE(scene_of(20'000, repeated("a", 50), timed));
    EXPECT_THAT(refusal(scene_of(20'001, "a", timed)), HasSubstr("limit of 20000;"));
    EXPECT_THAT(refusal(scene_of(20'000, repeated("a", 50), timed, repeated("a", 51))),
                HasSubstr("limit of 1000000 characters"));
    EXPECT_THAT(refusal(scene_of(2, "a", timed, repeated("a", 20'001))),
                HasSubstr("text[1]: more than the limit of 20000 characters"));
    const Value change = Value::Object{{"t", 1}, {"text", Value::Array(1001, "a")}};
    EXPECT_THAT(refusal(scene_of(1, "a", {{"hold", 1}, {"events", Value::Array{change}}})),
                HasSubstr("limit of 1000;"));
}

TEST(Passages, AStillHasThemAllUnlessOnlyTimedOnesCouldBeSoMany) {
    const std::string half = repeated("a", 10'001);
    for (const auto& [count, passage, merged] : std::vector<std::tuple<std::size_t, std::string, std::string>>{
             {3, "a", "a\na\na"}, {1001, "a", "a"}, {2, half, half}}) {
        Scene scene = *scene_of(count, passage, {{"hold", 1}});
        merge_passages(scene.text);
        EXPECT_THAT(scene.text, testing::ElementsAre(merged));
    }
}

// A recording is cleaned again when it is opened.
TEST(Passages, CleaningTwiceChangesNothingMore) {
    constexpr std::array pieces{"a", " ", "\r", "\n", "\t", "\x1b", "[", "]", "\\", "m", "\a", "\u200D", "\uFEFF", "é"};
    for (std::uint32_t trial = 0; trial < 2000; ++trial) {
        std::string text;
        for (std::uint32_t i = 0; i < 8; ++i) text += pieces[hash(1, trial, 0, i) % pieces.size()];
        if (const auto once = clean_passages({text})) {
            ASSERT_EQ(cleaned(once->front().text), once->front().text) << in_quotes(text);
        }
    }
}

TEST(Wording, AQuoteCannotUpsetATerminal) {
    EXPECT_EQ(in_quotes("a\n\"é\"\x1b[2J\xFF"), R"("a\n\"é\"\x1b[2J\xff")");
    EXPECT_EQ(in_quotes(repeated("é", 500)), "\"" + repeated("é", 60) + "...\"");
}

TEST(Wording, APatternIsFilledOnceSoThatBracesInUsersTextStay) {
    EXPECT_EQ(formatted("{}: {} of {} {x}", std::string("{}"), 0.25, 4'000'000), "{}: 0.25 of 4000000 {x}");
}

TEST(Wording, TheNearestNameIsTheOneMeant) {
    constexpr std::array<std::string_view, 6> known{"ink", "hint", "half_life", "hidden_text", "size", "seed"};
    const std::pair<const char*, std::string> cases[] = {{"halflife", "half_life"},
                                                         {"HINT", "hint"},
                                                         {"sede", "seed"},
                                                         {"hidden", "hidden_text"},
                                                         {"font_size", "size"}};
    for (const auto& [typed, meant] : cases) {
        EXPECT_THAT(unknown_name("key", typed, known), testing::EndsWith("did you mean \"" + meant + "\"?"));
    }
    EXPECT_EQ(unknown_name("action", "next", {}), R"(no action "next"; there are none)");
}

TEST(Wording, OnlyANearMissIsOffered) {
    constexpr std::array<std::string_view, 6> known{"in", "none", "size", "sans", "thermal", "Manrope"};
    for (const std::string typed : {"up", "x", "fire", "nonesuch", "Comic Sans", "theatre", "banana"}) {
        EXPECT_EQ(unknown_name("key", typed, known), "no key \"" + typed + "\".");
    }
    EXPECT_EQ(unknown_name("key", "mnarop", known), R"(no key "mnarop"; did you mean "Manrope"?)");
}

TEST(Decimals, OnlyWholeFiniteNumbersAreRead) {
    EXPECT_EQ(parse_number(" -12.5 "), -12.5);
    EXPECT_EQ(parse_number("+.5"), 0.5);
    EXPECT_EQ(parse_number("4E-4"), 4e-4);
    for (const char* text : {"", ".", "-", "1e", "1,5", "1 2", "2s", "0x10", "nan", "inf", "1e999", "1e99999999999"}) {
        EXPECT_FALSE(parse_number(text)) << text;
    }
}

TEST(Decimals, AreShortAndReadBackExactly) {
    EXPECT_EQ(format_number(0.1), "0.1");
    EXPECT_EQ(format_number(4e6), "4000000");
    EXPECT_EQ(short_decimal(0.1F), 0.1);
    for (std::uint32_t i = 0; i < 2000; ++i) {
        const double number = 1e3 / (1.0 + hash(1, 0, 0, i));
        ASSERT_EQ(parse_number(format_number(number)), number);
        ASSERT_EQ(static_cast<float>(short_decimal(static_cast<float>(number))), static_cast<float>(number));
    }
}

}  // namespace
}  // namespace wm
