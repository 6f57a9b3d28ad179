#include "core/scene.hpp"

#include "core/random.hpp"
#include "core/samples.hpp"

namespace wm {

void PrintTo(const Scene& scene, std::ostream* out) { *out << to_json(to_value(scene)); }

namespace {

using testing::HasSubstr;

Result<Scene> scene_with(const std::string& members) {
    return parse_scene(json(R"({"effect": "thermal", )" + members + "}"));
}

Scene opened(const Result<Scene>& scene) {
    if (!scene) ADD_FAILURE() << scene.error().message;
    return scene ? *scene : Scene();
}

Scene saved_and_opened(const Scene& scene) { return opened(parse_scene(json(to_json(to_value(scene), 2)))); }

// The file has every key of version 1. It is a promise to later releases, so it is never edited.
TEST(Scene, AVersionOneFileOpensWhole) {
    Scene meant;
    meant.effect = "thermal";
    meant.text = {"Open late", "Café\nà minuit"};
    meant.size = {1280, 720};
    meant.fps = {30000, 1001};
    meant.duration = 4.5;
    meant.speed = 1.25;
    meant.seed = 4'294'967'295U;
    meant.mute = true;
    meant.font = "DejaVu Sans Bold";
    meant.preset = "paper";
    meant.params = {{"half_life", 2.5},
                    {"intro", false},
                    {"accent", "#ff5a2c"},
                    {"box", Value::Array{0.1, 0.2, 0.8, 0.6}},
                    {"align", "left"}};
    meant.background = {Background::Kind::colour, rgb(0x102030), {}};
    meant.pointer = PointerMode::track;
    meant.track = {{0.5, Vec2{0.1F, 0.5F}}, {2.0, Vec2{0.9F, 0.5F}}, {2.5, std::nullopt}};
    meant.events = {{15, KeyPress{"next"}},
                    {60, Cue{1}},
                    {90, Beat{0.75F}},
                    {120, Click{{0.9F, 0.5F}}},
                    {180, Click{{0.25F, 0.75F}}},
                    {195, ParamChange{"half_life", 0.5}},
                    {210, TextChange{{"Closed"}}},
                    {240, AspectChange{0.5625F}}};

    EXPECT_EQ(opened(parse_scene(json(source_file("tests/core/version-1.json")))), meant);
    EXPECT_EQ(saved_and_opened(meant), meant);
}

TEST(Scene, TheManualsExamplesOpen) {
    const std::string manual = source_file("docs/scene-files.md");
    constexpr std::string_view fence = "```json\n";
    int examples = 0;
    for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at), ++examples) {
        at += fence.size();
        EXPECT_EQ(refusal(parse_scene(json(manual.substr(at, manual.find("```", at) - at)))), "(accepted)");
    }
    EXPECT_GT(examples, 0);
}

TEST(Scene, OnlyTheEffectIsRequired) {
    const Scene scene = opened(parse_scene(json(R"({"effect": "thermal"})")));
    EXPECT_EQ(scene.size, (Size{1920, 1080}));
    EXPECT_EQ(scene.fps, (FrameRate{60, 1}));
    EXPECT_EQ(scene.seed, 1U);
    EXPECT_EQ(scene.pointer, PointerMode::unset);
    EXPECT_EQ(saved_and_opened(scene), scene);
    EXPECT_THAT(refusal(parse_scene(json("{}"))), HasSubstr(R"("effect" is missing)"));
    EXPECT_THAT(refusal(parse_scene(json("[]"))), HasSubstr("is not an object"));
}

TEST(Scene, AFlagsSpellingMeansWhatTheJsonFormMeans) {
    EXPECT_EQ(opened(scene_with(R"("size": "1280x720", "fps": "25", "duration": "2.5", "speed": ".5", "seed": "7",
                                   "text": "Stay")")),
              opened(scene_with(R"("size": [1280, 720], "fps": 25, "duration": 2.5, "speed": 0.5, "seed": 7,
                                   "text": ["Stay"])")));
}

TEST(Scene, FrameRatesAreExact) {
    const std::pair<std::string, FrameRate> cases[] = {
        {"29.97", {30000, 1001}}, {"23.976", {24000, 1001}}, {"23.98", {24000, 1001}},      {"59.94", {60000, 1001}},
        {"12.5", {25, 2}},        {R"("120/2")", {60, 1}},   {R"("2997/100")", {2997, 100}}};
    for (const auto& [text, rate] : cases) {
        const Scene scene = opened(scene_with(R"("fps": )" + text));
        EXPECT_EQ(scene.fps, rate) << text;
        EXPECT_EQ(saved_and_opened(scene), scene);
    }
    const FrameRate television{30000, 1001};
    EXPECT_EQ(television.time_of(30000), 1001.0);
    EXPECT_EQ(television.frames_in(4.0), 120);  // 119.88
    EXPECT_EQ(television.frames_in(0.001), 1);
}

TEST(Scene, ABackgroundIsAWordAColourOrAFile) {
    using Kind = Background::Kind;
    const std::pair<std::string, Kind> cases[] = {{"backdrop", Kind::backdrop},    {"Transparent", Kind::transparent},
                                                  {"tan", Kind::colour},           {"rgb(0 0 0 / 0.5)", Kind::colour},
                                                  {"tan.png", Kind::picture},      {"./tan", Kind::picture},
                                                  {"photo (1).JPG", Kind::picture}};
    for (const auto& [text, kind] : cases) {
        const Scene scene = opened(scene_with(R"("background": ")" + text + "\""));
        EXPECT_EQ(scene.background.kind, kind) << text;
        EXPECT_EQ(saved_and_opened(scene), scene);
    }
}

TEST(Scene, EachPointerWordSurvivesSaving) {
    const std::pair<std::string, PointerMode> cases[] = {{R"("auto")", PointerMode::autoplay},
                                                         {R"("live")", PointerMode::live},
                                                         {R"("assist")", PointerMode::assist},
                                                         {R"("none")", PointerMode::none},
                                                         {"[]", PointerMode::track}};
    for (const auto& [text, mode] : cases) {
        EXPECT_EQ(saved_and_opened(opened(scene_with(R"("pointer": )" + text))).pointer, mode) << text;
    }
}

TEST(Scene, ARecordingComesBackToTheBitAtAnyHour) {
    Scene scene;
    scene.effect = "thermal";
    scene.pointer = PointerMode::track;
    for (TickIndex tick = 0; tick <= ticks_until(24 * 3600.0); tick += 2591) {
        const auto random = [&](std::uint32_t stream) { return unit_interval(hash(1, stream, tick)); };
        const Vec2 at{random(0), random(1) * random(2)};
        scene.track.push_back({seconds_at(tick), tick % 7 == 0 ? std::nullopt : std::optional(at)});
        scene.events.push_back({tick, AspectChange{0.5F + random(3)}});
        scene.events.push_back({tick, Click{at}});
        scene.events.push_back({tick, Beat{random(4)}});
        scene.events.push_back({tick, ParamChange{"half_life", random(5) / 3.0}});
    }
    EXPECT_TRUE(saved_and_opened(scene) == scene);
}

TEST(Scene, EventsGoToTheNextTickAndKeepTheirOrderWithinIt) {
    const Scene scene = opened(
        scene_with(R"("events": [{"t": 1.01, "cue": 2}, {"t": 1.001, "set": {"b": 1, "a": 2}}, {"t": 1, "cue": 1}])"));
    const std::vector<Event> meant{{60, Cue{1}}, {61, Cue{2}}, {61, ParamChange{"b", 1}}, {61, ParamChange{"a", 2}}};
    EXPECT_TRUE(scene.events == meant);
}

TEST(Scene, ANewerVersionIsNamedBeforeItsUnknownKeys) {
    EXPECT_EQ(refusal(scene_with(R"("cameras": [], "version": 3)")),
              "version: 3 is newer than this program, which reads version 2; upgrade wordmatter");
}

TEST(Scene, TheLimitsThemselvesAreAccepted) {
    EXPECT_EQ(refusal(scene_with(R"("size": [16, 8192], "fps": 240, "duration": 86400, "seed": 0)")), "(accepted)");
    EXPECT_EQ(refusal(scene_with(R"("fps": 1)")), "(accepted)");
}

TEST(Scene, NestingStopsAtSixteen) {
    Value inner = 1;
    for (int level = 3; level <= 16; ++level) inner = Value::Array(1, inner);
    Value document = json(R"({"effect": "thermal"})");
    document["params"]["deep"] = inner;
    EXPECT_TRUE(parse_scene(document));
    document["params"]["deep"] = Value::Array(1, inner);
    EXPECT_THAT(refusal(parse_scene(document)), HasSubstr("limit of 16"));
}

TEST(Scene, AMistakeIsNamedWithItsPlace) {
    const std::pair<std::string, std::string> cases[] = {
        {R"("txet": "a")", R"(scene: no key "txet"; did you mean "text"?)"},
        {R"("version": 1.5)", "version: 1.5 is not a version"},
        {R"("text": ["a", 2])", "text[1]: 2 is not text"},
        {R"("text": [{"txt": "a"}])", R"(text[0]: no key "txt"; did you mean "text"?)"},
        {R"("text": " ")", "text: the passage is blank"},
        {R"("size": "15x720")", "size.width: 15 pixels is out of range; use 16 to 8192 pixels"},
        {R"("size": [1280, 8193])", "size.height: 8193 pixels is out of range"},
        {R"("size": [1280.5, 720])", "size.width: 1280.5 is not a whole number"},
        {R"("size": "720p")", R"(size: "720p" is not a size)"},
        {R"("fps": 241)", "fps: 241 is out of range; use 1 to 240"},
        {R"("fps": "1/2")", "fps: 0.5 is out of range"},
        {R"("fps": "30/0")", R"(fps: "30/0" is not a frame rate)"},
        {R"("duration": 0)", "duration: 0 s is out of range"},
        {R"("duration": 86401)", "duration: 86401 s is out of range; use more than 0 and at most 86400 s"},
        {R"("duration": "NaN")", R"(duration: "NaN" is not a number)"},
        {R"("speed": 0)", "speed: 0 is out of range"},
        {R"("seed": -1)", "seed: -1 is out of range"},
        {R"("seed": 4294967296)", "seed: 4294967296 is out of range"},
        {R"("font": "a.ttf\u0000b")", R"(font: "a.ttf\x00b" is not a name)"},
        {R"("params": [])", "params: a list of 0 is not an object"},
        {R"("background": "transparnt")", R"(background: no colour "transparnt"; did you mean "transparent"?)"},
        {R"j("background": "rgb(0 300 / 0.5)")j", R"j(background: "rgb(0 300 / 0.5)" is not a colour)j"},
        {R"("pointer": "atuo")", R"(pointer: no choice "atuo"; did you mean "auto"?)"},
        {R"("pointer": [{"t": 0, "x": 640, "y": 0}])", "pointer[0].x: 640 is out of range; use 0 to 1"},
        {R"("pointer": [{"t": 0, "x": 0}])", R"(pointer[0]: "y" is missing)"},
        {R"("pointer": [{"t": 0, "x": 0, "leave": true}])", "pointer[0]: a point that leaves has no"},
        {R"("pointer": [{"t": 2, "leave": true}, {"t": 1, "leave": true}])", "pointer[1].t: 1 s comes before"},
        {R"("events": [{"cue": 1}])", R"(events[0]: "t" is missing)"},
        {R"("events": [{"t": 1}])", "events[0]: nothing happens"},
        {R"("events": [{"t": 1e300, "cue": 1}])", "events[0].t: 1e+300 s is out of range"},
        {R"("events": [{"t": 1, "cue": 1, "beat": 1}])", R"(events[0]: has both "cue" and "beat")"},
        {R"("events": [{"t": 1, "clik": [0, 0]}])", R"(events[0]: no key "clik"; did you mean "click"?)"},
        {R"("events": [{"t": 1, "cue": -1}])", "events[0].cue: -1 is out of range"},
        {R"("events": [{"t": 1, "aspect": 0}])", "events[0].aspect: 0 is out of range"},
        {R"("events": [{"t": 1, "text": ["a", ""]}])", "events[0].text[1]: the passage is blank"},
    };
    for (const auto& [members, message] : cases) {
        EXPECT_THAT(refusal(scene_with(members)), testing::StartsWith(message)) << members;
    }
}

TEST(Track, ThePointerMovesStraightLeavesAndRests) {
    const Track track{{1.0, Vec2{0.0F, 1.0F}}, {3.0, Vec2{1.0F, 0.0F}}, {4.0, std::nullopt}, {6.0, Vec2{0.5F, 0.5F}}};
    EXPECT_FALSE(pointer_at({}, 1.0));
    EXPECT_FALSE(pointer_at(track, 0.99));
    EXPECT_EQ(pointer_at(track, 1.0), (Vec2{0.0F, 1.0F}));
    EXPECT_EQ(pointer_at(track, 1.5), (Vec2{0.25F, 0.75F}));
    EXPECT_EQ(pointer_at(track, 3.99), (Vec2{1.0F, 0.0F}));
    EXPECT_FALSE(pointer_at(track, 4.0));
    EXPECT_FALSE(pointer_at(track, 5.99));
    EXPECT_EQ(pointer_at(track, 1e6), (Vec2{0.5F, 0.5F}));
}

TEST(Track, TwoPointsAtOneTimeAreAJump) {
    const Track track{{1.0, Vec2{0.0F, 0.0F}}, {1.0, Vec2{1.0F, 1.0F}}, {2.0, Vec2{1.0F, 0.0F}}};
    EXPECT_EQ(pointer_at(track, 1.0), (Vec2{1.0F, 1.0F}));
}

TEST(Value, AMemberIsAddedOnceAndKeepsItsPlace) {
    Value value;
    value["b"] = 1;
    value["a"]["inner"] = "text";
    value["b"] = true;
    EXPECT_EQ(to_json(value), R"({"b":true,"a":{"inner":"text"}})");
    EXPECT_EQ(value.find("c"), nullptr);
    EXPECT_EQ(value.find("b")->as<double>(), nullptr);
}

}  // namespace
}  // namespace wm
