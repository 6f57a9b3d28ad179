#include "platform/json.hpp"

#include "core/limits.hpp"
#include "platform/scratch_folder.hpp"

namespace wm {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string refusal_of(std::string_view bytes) { return refusal(parse_json(bytes, "a.json")); }

TEST(Json, ReadsEveryKindOfValueInTheOrderWritten) {
    const auto value =
        parse_json(R"({"z": [1, -2.5e1, true, null], "a": {"s": "\u00e9\n\ud83d\ude00"}, "e": []})", "a.json");
    ASSERT_TRUE(value);
    EXPECT_TRUE(*value == Value(Value::Object{{"z", Value::Array{1, -25.0, true, Value()}},
                                              {"a", Value::Object{{"s", "é\n😀"}}},
                                              {"e", Value::Array{}}}));
    EXPECT_EQ(to_json(*value), R"({"z":[1,-25,true,null],"a":{"s":"é\n😀"},"e":[]})");
}

TEST(Json, AByteOrderMarkCrLfAndCommentsChangeNothing) {
    const auto value = parse_json("\xEF\xBB\xBF// mine\r\n{\r\n  \"a\": /* why */ \"x//y\"\r\n}\r\n// end", "a.json");
    ASSERT_TRUE(value);
    EXPECT_EQ(to_json(*value), R"({"a":"x//y"})");
}

TEST(Json, AnErrorNamesTheFileAndLine) {
    EXPECT_THAT(refusal_of("{\n\"a\": 1,\n\"b\": oops\n}"), StartsWith("a.json: line 3: broken JSON"));
    EXPECT_THAT(refusal_of("{\r\n\"a\": 1,\r\n}"), StartsWith("a.json: line 3: broken JSON"));
    EXPECT_THAT(refusal_of("{\n\"a\": \"open\n}"), StartsWith("a.json: line 2: broken JSON"));
    EXPECT_THAT(refusal_of("{}\n{}"), StartsWith("a.json: line 2: broken JSON"));
    EXPECT_THAT(refusal_of("[\nNaN]"), StartsWith("a.json: line 2: broken JSON"));
    EXPECT_THAT(refusal_of(""), AllOf(StartsWith("a.json: line 1:"), HasSubstr("end of input")));
    EXPECT_EQ(refusal_of("[\n1e999\n]"), R"(a.json: line 2: the number "1e999" is too large)");
    EXPECT_EQ(refusal_of("{\"a\": 1,\n\"a\": 2}"), R"(a.json: line 2: the key "a" is given twice)");
}

TEST(Json, AUsualSlipIsNamed) {
    EXPECT_EQ(refusal_of("{\r\"a\": [1,\r]}"), R"(a.json: line 3: broken JSON: a comma comes before "]"; remove it)");
    EXPECT_THAT(refusal_of("{“a”: 1}"), HasSubstr("straight"));
    EXPECT_THAT(refusal_of("{\"a\": 'b'}"), HasSubstr("straight"));
    EXPECT_THAT(refusal_of("{\n\u00A0\"a\": 1}"), HasSubstr("line 2: broken JSON: a no-break space"));
    EXPECT_THAT(refusal_of("```json\n{}\n```"), HasSubstr("code fence"));
    EXPECT_THAT(refusal_of(R"({\rtf1\ansi)"), HasSubstr("plain text"));
}

TEST(Json, OtherEncodingsAreNamedAsTheCause) {
    EXPECT_THAT(refusal_of("\"caf\xE9\""), HasSubstr("save as UTF-8"));
    EXPECT_THAT(refusal_of({"\xFF\xFE{\0}\0", 6}), HasSubstr("save as UTF-8"));
}

TEST(Json, NestingStopsAtTheLimit) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_TRUE(parse_json(nested(limits::nesting), "a.json"));
    EXPECT_THAT(refusal_of(nested(limits::nesting + 1)), HasSubstr("limit of 16"));
    EXPECT_THAT(refusal_of(nested(1'000'000)), HasSubstr("limit of 16"));
}

TEST(Json, NumbersComeBackExactly) {
    const Value numbers = Value::Array{0.1, 1.0 / 3.0, 4294967295.0, 1e300, -5e-324};
    const auto again = parse_json(to_json(numbers), "a.json");
    EXPECT_TRUE(again && *again == numbers);
}

TEST(Json, IndentingKeepsShortRunsOnOneLine) {
    const Value value =
        Value::Object{{"size", Value::Array{16, 9}}, {"track", Value::Array{Value::Object{{"t", 0.5}}}}};
    EXPECT_EQ(to_json(value, 2), "{\n  \"size\": [16, 9],\n  \"track\": [\n    {\"t\": 0.5}\n  ]\n}");
}

}  // namespace
}  // namespace wm
