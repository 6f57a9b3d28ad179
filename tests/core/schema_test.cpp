// The schema, as an independent validator reads it.
#include "core/schema.hpp"

#include <cstdlib>
#include <filesystem>
#include <set>

#include "core/samples.hpp"
#include "core/scene.hpp"

namespace wm {
namespace {

Value sample_schema() {
    const std::vector<Param> table = sample_table();
    const std::span<const Preset> presets = sample_presets;
    const std::vector<EffectSchema> effects{{"thermal", table, presets}, {"plain", {}, {}}};
    return scene_schema(effects);
}

// The documents that the jsonschema program refuses. It checks the schema itself first.
std::vector<Value> refused_among(const std::vector<Value>& documents) {
    std::string folder = testing::TempDir() + "schema-XXXXXX";
    check(mkdtemp(folder.data()) != nullptr, "a temporary folder can be made");
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder);

    std::ofstream("schema") << to_json(sample_schema());
    std::string command = "PYTHONWARNINGS=ignore jsonschema --error-format '{file_name} ' schema 2>refused";
    for (std::size_t i = 0; i < documents.size(); ++i) {
        std::ofstream(std::to_string(i)) << to_json(documents[i]);
        command += " -i " + std::to_string(i);
    }
    const bool all_passed = std::system(command.c_str()) == 0;

    std::ifstream report("refused");
    const std::set<std::size_t> places(std::istream_iterator<std::size_t>(report), {});
    EXPECT_EQ(all_passed, places.empty()) << "jsonschema is missing, or refused the schema itself";
    std::filesystem::current_path(before);
    std::filesystem::remove_all(folder);

    std::vector<Value> refused;
    refused.reserve(places.size());
    for (const std::size_t place : places) refused.push_back(documents.at(place));
    return refused;
}

TEST(Schema, AcceptsWhatPeopleAndTheProgramWrite) {
    const Value every_key = json(source_file("tests/core/version-1.json"));
    const Value from_flags = json(R"({"effect": "thermal", "size": "640x360", "fps": "29.97", "preset": "slow-burn",
        "text": "Stay", "pointer": "auto", "params": {"half-life": "2.5", "particles": "1e5", "intro": "off",
        "box": "0,0,1,.5", "align": "center", "text_size": "fit", "hidden_text": ""}})");
    EXPECT_THAT(refused_among({json(R"({"effect": "plain"})"), every_key, to_value(*parse_scene(every_key)), from_flags,
                               to_value(*parse_scene(from_flags))}),
                testing::IsEmpty());
}

TEST(Schema, RefusesMistakes) {
    std::vector<Value> mistakes{json("{}"), json(R"({"effect": "thermel"})"),
                                json(R"({"effect": "plain", "params": {"half_life": 2}})")};
    for (const std::string members : {R"("txet": "a")",
                                      R"("version": 3)",
                                      R"("layers": [{"effect": "thermal", "params": {"half_life": 61}}])",
                                      R"("layers": [{"size": [16, 16]}])",
                                      R"("animate": {"half_life": [{"t": 0}]})",
                                      R"("text": {"spans": [{"ink": "red"}]})",
                                      R"("text": [""])",
                                      R"("size": [8, 720])",
                                      R"("fps": 241)",
                                      R"("duration": 0)",
                                      R"("seed": 1.5)",
                                      R"("preset": "papr")",
                                      R"("params": {"halflife": 2})",
                                      R"("params": {"half-life": 61})",
                                      R"("params": {"half_life": "nan"})",
                                      R"("params": {"align": "top"})",
                                      R"("pointer": [{"t": 0, "x": 0}])",
                                      R"("events": [{"t": 1}])",
                                      R"("events": [{"t": 1, "cue": 1, "beat": 1}])",
                                      R"("events": [{"t": 1, "set": {"half_life": -2}}])"}) {
        mistakes.push_back(json(R"({"effect": "thermal", )" + members + "}"));
    }
    EXPECT_EQ(refused_among(mistakes), mistakes);
}

TEST(Schema, HasJustTheKeysOfTheFixtures) {
    const auto keys_of = [](const Value& object) {
        std::set<std::string> keys;
        for (const auto& member : *object.as<Value::Object>()) keys.insert(member.first);
        return keys;
    };
    std::set<std::string> keys = keys_of(json(source_file("tests/core/version-1.json")));
    keys.merge(keys_of(json(source_file("tests/core/version-1-titles.json"))));
    keys.merge(keys_of(json(source_file("tests/hosts/version-2/every-key.json"))));
    keys.merge(keys_of(json(source_file("tests/hosts/version-2/captions.json"))));
    EXPECT_EQ(keys_of(*sample_schema().find("properties")), keys);
}

TEST(Schema, TakesTitlesAsTheyAreReadAndWritten) {
    const Value titles = json(source_file("tests/core/version-1-titles.json"));
    const Scene scene = *parse_scene(titles);
    EXPECT_EQ(scene.title, (TitleTimes{.in = 1.0, .hold = 3.0, .out = 0.5}));
    EXPECT_EQ(scene.text.at(0).times, (TitleTimes{0.5, 0.25, 2.0, 0.0}));
    EXPECT_EQ(scene.text.at(1).times, TitleTimes{});
    EXPECT_TRUE(scene.loop && scene.image == "logo.svg" && scene.audio == "song.mp3");
    EXPECT_EQ(*parse_scene(to_value(scene)), scene);
    EXPECT_THAT(refused_among({titles, to_value(scene)}), testing::IsEmpty());
}

}  // namespace
}  // namespace wm
