// What format 2 adds: layers, spans, fields, markup, counters and keyframes.
#include "core/limits.hpp"
#include "core/markup.hpp"
#include "core/samples.hpp"
#include "core/scene.hpp"

namespace wm {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Result<Scene> read(const std::string& members) { return parse_scene(json("{" + members + "}")); }

std::string list_of(std::size_t count, const std::string& item) {
    std::string list = "[" + item;
    for (std::size_t n = 1; n < count; ++n) list += "," + item;
    return list + "]";
}

TEST(Layers, EveryKeySurvivesSaving) {
    const Scene scene = *parse_scene(json(source_file("tests/hosts/version-2/every-key.json")));
    EXPECT_EQ(scene.shown_layers().size(), 6U);
    EXPECT_EQ(*to_value(scene).find("version"), Value(2));
    EXPECT_TRUE(*parse_scene(to_value(scene)) == scene);
    EXPECT_EQ(*to_value(*read(R"("version": 2, "effect": "a", "text": "b")")).find("version"), Value(1))
        << "an earlier release can open it";
}

TEST(Layers, TextAtATopLevelWithNoEffectGoesToTheFirstLayerThatHasAny) {
    const Scene scene = *read(R"("text": "New", "layers": [{"effect": "a", "image": "a.svg"},
                                 {"effect": "b", "text": "Old"}, {"effect": "c", "text": "Other"}])");
    EXPECT_EQ(scene.layers[1].text, std::vector<Passage>{"New"});
    EXPECT_EQ(scene.layers[2].text, std::vector<Passage>{"Other"});
}

TEST(Layers, MistakesGiveTheirPlace) {
    for (const auto& [members, place] : std::vector<std::pair<std::string, std::string>>{
             {R"("animate": {"scale": [{"t": 0, "value": 1}, {"t": 1, "value": 2, "ease": "fast"}]})",
              "animate.scale[1].ease"},
             {R"("animate": {"scale": [{"t": 2, "value": 1}, {"t": 1, "value": 2}]})",
              "animate.scale[1].t: 1 s comes before"},
             {R"("animate": {"scale": {"follow": "drums", "from": 1, "to": 2}})", "animate.scale.follow"},
             {R"("text": ["a", {"spans": ["b", {"text": "c", "size": 0}]}])", "text[1].spans[1].size"},
             {R"("text": {"count": {"from": 1, "to": 0, "format": "soon"}})", "text.count.format"},
             {R"("blend": "burn")", "blend"},
             {R"("name": "first")", "name: an earlier layer"}}) {
        EXPECT_THAT(refusal(read(R"("layers": [{"effect": "a", "name": "first"}, {"effect": "a", )" + members + "}]")),
                    StartsWith("layers[1]." + place));
    }
    EXPECT_THAT(refusal(read(R"("layers": [{"text": "a"}])")), StartsWith(R"(layers[0]: "effect" is missing)"));
}

TEST(Layers, HaveLimits) {
    const auto check_limit = [](std::size_t most, const std::string& before, const std::string& item,
                                const char* after) {
        EXPECT_TRUE(read(before + list_of(most, item) + after));
        EXPECT_THAT(refusal(read(before + list_of(most + 1, item) + after)),
                    HasSubstr("limit of " + std::to_string(most)));
    };
    check_limit(limits::layers, R"("layers": )", R"({"effect": "a"})", "");
    check_limit(limits::spans, R"("effect": "a", "text": {"spans": )", R"("a")", "}");
    check_limit(limits::keyframes, R"("effect": "a", "animate": {"scale": )", R"({"t": 1, "value": 1})", "}");
}

TEST(Fields, AValueIsOnlyEverText) {
    const Scene scene = *read(R"("fields": {"a": "{b} <b>", "b": 7}, "effect": "x",
                                 "text": ["{a}|{b}|{c}|{{b}}", {"text": "{a}", "literal": true}])");
    EXPECT_EQ(scene.text, (std::vector<Passage>{"{b} <b>|7|{c}|{7}", "{a}"}));
}

TEST(Fields, ALayerThatTheyLeaveBlankIsLeftOut) {
    const std::string layers = R"("layers": [{"effect": "x", "text": "{a}"}, {"effect": "y", "text": "{b}"}])";
    const Scene scene = *read(R"("fields": {"a": " ", "b": "B"}, )" + layers);
    ASSERT_EQ(scene.shown_layers().size(), 1U);
    EXPECT_EQ(scene.main_layer().effect, "y");
    EXPECT_THAT(refusal(read(R"("fields": {"a": "", "b": ""}, )" + layers)), HasSubstr("all of it is blank"));
}

TEST(Markup, BecomesSpans) {
    EXPECT_EQ(
        *read_markup("text", "a &lt; <b>b<i>c</i></b><span ink=red font='Two words'>&amp;</span>"),
        json(R"({"spans": [{"text": "a < "}, {"weight": 800, "text": "b"}, {"weight": 800, "italic": true, "text": "c"},
                                 {"ink": "red", "font": "Two words", "text": "&"}], "literal": true})"));
}

TEST(Markup, MistakesAreNamed) {
    for (const auto& [text, words] : {std::pair{"<b>a", "<b> is never closed"},
                                      {"<b><i>a</b></i>", "where </i> is due"},
                                      {"a</b>", "closes nothing"},
                                      {"1 < 2", "has no >"},
                                      {"<u>a</u>", R"(tag "u")"},
                                      {"<span color=red>a</span>", R"(attribute "color")"}})
        EXPECT_THAT(refusal(read_markup("text", text)), HasSubstr(words));
}

TEST(Counters, WriteTheirFormats) {
    const auto halfway = [](const std::string& members) {
        return Counter::read("count", json("{" + members + "}"))->text_at(0.5);
    };
    EXPECT_EQ(halfway(R"("from": 300, "to": 0, "format": "m:ss")"), "2:30");
    EXPECT_EQ(halfway(R"("from": "2:00:10", "to": 0)"), "1:00:05");
    EXPECT_EQ(halfway(R"("from": 0, "to": 2469134, "format": "$#,##0.00 raised")"), "$1,234,567.00 raised");
    EXPECT_EQ(halfway(R"("from": 0, "to": 2469, "format": "#.##0,0")"), "1.234,5");
    EXPECT_EQ(halfway(R"("from": 0, "to": -14, "format": "000%")"), "-007%");
}

}  // namespace
}  // namespace wm
