// What the player does alike with any effect's layers: blending, moving, counting and following sound.
#include <gmock/gmock.h>

#include "effects/registry.hpp"
#include "platform/json.hpp"
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

constexpr Rect left_half{0.0F, 0.0F, 0.5F, 1.0F};
constexpr Rect right_half{0.5F, 0.0F, 0.5F, 1.0F};

// Over nothing, unless the members say otherwise. Each title is simply there for a second.
Scene scene_with(const std::string& members) {
    Value document = required(parse_json(
        R"({"size": [320, 180], "background": "transparent", "pointer": "none", "in": 0, "hold": 1, "out": 0})",
        "usual"));
    const Value more = required(parse_json("{" + members + "}", "members"));
    for (const auto& [key, value] : *more.as<Value::Object>()) document[key] = value;
    return required(parse_scene(document));
}

Rig rig_with(const std::string& members, PlayerOptions options = {}) {
    return {test_device(DeviceKind::cpu), scene_with(members), std::move(options)};
}

Picture frame_with(const std::string& members, double time = 0.5) { return rig_with(members).at(time).frame(); }

const std::string on_left = R"({"effect": "bounce", "name": "a", "text": "H", "params": {"box": "0.1,0.2,0.3,0.6"}})";
const std::string on_right =
    R"({"effect": "bounce", "name": "b", "text": "O", "at": 0.6, "params": {"box": "0.6,0.2,0.3,0.6"}})";
const std::string both = R"("layers": [)" + on_left + "," + on_right + "]";

TEST(Layers, EachKeepsItsOwnTimeAndPlace) {
    Rig rig = rig_with(both);
    EXPECT_NEAR(rig->length(), 1.6, 1e-9);
    EXPECT_TRUE(same_bytes(rig.at(0.5).frame(), frame_with(R"("layers": [)" + on_left + "]")));
    EXPECT_GT(mean_alpha(cropped(rig.at(0.8).frame(), right_half)), 0.05);
    EXPECT_EQ(mean_alpha(cropped(rig.at(1.3).frame(), left_half)), 0.0);
}

TEST(Layers, AParameterReachesAllOrOneByItsName) {
    Rig rig = rig_with(both);
    ASSERT_TRUE(rig->send(ParamChange{"b.opacity", 0}));
    rig->play_to(0.8);
    EXPECT_TRUE(same_bytes(rig.frame(), frame_with(both)));
    ASSERT_TRUE(rig->send(ParamChange{"opacity", 0}));
    rig->play_to(0.9);
    EXPECT_EQ(mean_alpha(rig.frame()), 0.0);
    EXPECT_THAT(rig->send(ParamChange{"c.opacity", 0}).error().message, testing::HasSubstr(R"(layer "c")"));
}

TEST(Layers, APassageWithItsOwnEffectBringsItsSceneryUnlessOtherLayersMustSuitIt) {
    const std::string backdrop = R"("background": "backdrop", )";
    const std::string paper = R"("effect": "dissolution", "preset": "ink", "text": "D")";
    const std::string passages = R"("effect": "bounce", "text": ["H", {)" + paper + "}]";
    constexpr Rect corner{0.0F, 0.0F, 0.1F, 0.1F};
    const Picture first = cropped(frame_with(backdrop + R"("effect": "bounce", "text": "H")"), corner);

    Rig alone = rig_with(backdrop + passages);
    EXPECT_TRUE(same_bytes(cropped(alone.at(1.5).frame(), corner), cropped(frame_with(backdrop + paper), corner)));
    EXPECT_TRUE(same_bytes(cropped(alone.at(0.5).frame(), corner), first));

    Rig among = rig_with(backdrop + passages + R"(, "layers": [)" + on_right + "]");
    EXPECT_TRUE(same_bytes(cropped(among.at(1.9).frame(), corner), first));
    EXPECT_TRUE(among.shows("D"));
}

TEST(Panels, CutPlainLettersOffAsTheyWipe) {
    const std::string title =
        R"("effect": "bounce", "preset": "rise", "text": "Maria Okafor", "in": 0.9, "out": 0.6, )";
    Rig lettered = rig_with(title + R"("params": {"panel": "#000000", "ink": "#ffffff", "accent": "#ffffff"})");
    Rig bare = rig_with(title + R"("params": {"panel": "#000000", "ink": "#ffffff00", "accent": "#ffffff00"})");
    for (int frame = 0; frame < 75; ++frame)
        EXPECT_NEAR(mean_alpha(lettered.at(frame / 30.0).frame()), mean_alpha(bare.at(frame / 30.0).frame()), 1e-5)
            << frame;
}

TEST(Layers, BlendAsCssDoes) {
    for (const auto& [blend, red] :
         {std::pair{"normal", 0.4F}, {"add", 0.6F}, {"screen", 0.52F}, {"multiply", 0.08F}}) {
        const Picture frame =
            frame_with(std::string(R"("background": "#333333", "effect": "bounce", "text": "I", "blend": ")") + blend +
                       R"(", "params": {"ink": "#666666", "shadow_colour": "none"})");
        EXPECT_NEAR(pixel_at(frame, 160, 90).red, red, 0.01F) << blend;
    }
}

TEST(Layers, OneThatLoopsRepeatsUnderOneThatDoesNot) {
    Rig rig = rig_with(
        R"("layers": [{"effect": "bounce", "text": "H", "in": 0.5, "out": 0.5, "loop": true, "params": {"box": "0.1,0.3,0.2,0.4"}},
                                     {"effect": "bounce", "text": "O", "hold": 9, "params": {"box": "0.6,0.2,0.3,0.6"}}])");
    EXPECT_NEAR(rig->length(), 9.0, 1e-9);
    const Picture arriving = rig.at(2.1).frame();
    EXPECT_TRUE(same_bytes(rig.at(8.1).frame(), arriving));
    EXPECT_FALSE(same_bytes(rig.at(7.0).frame(), arriving));
}

// The pixels that are neither clear nor solid, for each that is solid.
double softness(const Picture& frame) {
    std::array<double, 2> counts{};
    for (std::size_t at = 3; at < frame.rgba.size(); at += 4) {
        if (frame.rgba[at] > 25) ++counts[frame.rgba[at] > 230 ? 1 : 0];
    }
    return counts[0] / counts[1];
}

TEST(Transforms, AnEnlargedLayerIsAsSharpAsLargerType) {
    const std::string word = R"("effect": "bounce", "text": "Sogo", "params": )";
    const Picture scaled = frame_with(word + R"({"text_size": 0.1, "scale": 4})");
    const Picture set = frame_with(word + R"({"text_size": 0.4})");
    EXPECT_NEAR(mean_alpha(scaled) / mean_alpha(set), 1.0, 0.03);
    EXPECT_LT(softness(scaled), 1.25 * softness(set));
}

TEST(Transforms, MoveAndTurnAboutTheText) {
    const std::string bar = R"("effect": "bounce", "text": "I", "params": )";
    const Picture turned = frame_with(bar + R"({"rotation": 90, "move_x": 0.25})");
    EXPECT_EQ(pixel_at(turned, 240 + 30, 90).alpha, 1.0F);
    EXPECT_EQ(pixel_at(turned, 240, 90 + 30).alpha, 0.0F);
    EXPECT_EQ(mean_alpha(cropped(turned, left_half)), 0.0);
}

TEST(Keyframes, FollowTheSoundsOwnBand) {
    auto levels = std::make_shared<SoundLevels>();
    for (int tick = 0; tick < 60; ++tick)
        levels->bytes.insert(levels->bytes.end(), {255, static_cast<std::uint8_t>(tick < 30 ? 0 : 255), 0, 0});
    Rig rig = rig_with(
        R"("effect": "bounce", "text": "I", "audio": "a.wav", "animate": {"opacity": {"follow": "bass", "from": 0.2, "to": 0.8}})",
        {.sound_length = 1.0, .levels = levels});
    EXPECT_NEAR(pixel_at(rig.at(0.25).frame(), 160, 90).alpha, 0.2F, 0.01F);
    EXPECT_NEAR(pixel_at(rig.at(0.75).frame(), 160, 90).alpha, 0.8F, 0.01F);
}

TEST(Counters, AnimateOnlyTheDigitsThatChange) {
    Scene scene = scene_with(R"("effect": "bounce", "in": 0.5, "text": {"count": {"from": "20:00", "to": 0}})");
    scene.title.hold.reset();
    Rig rig(test_device(DeviceKind::cpu), scene);
    EXPECT_NEAR(rig->length(), 1200.0, 3.0);
    const Picture first = rig.at(1002.0).frame();
    EXPECT_LT(rig->ticks_run(), 2000) << "a seek does not run the minutes before";
    int changed = 0;
    for (int step = 1; step <= 20; ++step) {
        const Picture frame = rig.at(1002.0 + 0.1 * step).frame();
        EXPECT_TRUE(same_bytes(cropped(frame, {0.0F, 0.0F, 0.6F, 1.0F}), cropped(first, {0.0F, 0.0F, 0.6F, 1.0F})))
            << step;
        changed += same_bytes(frame, first) ? 0 : 1;
    }
    EXPECT_GT(changed, 10);
}

TEST(Counters, RunToTheirLastValueBeforeTheirHoldIsCut) {
    Rig rig = rig_with(R"("effect": "bounce", "in": 0.5, "hold": 60, "out": 0.5,
                          "text": {"count": {"from": 3, "to": 0, "duration": 3}})");
    EXPECT_NEAR(rig.at(2.0)->cut_hold(), 59.0, 0.1);
    EXPECT_NEAR(rig.at(4.5)->cut_hold(), 0.5, 0.1);
    rig.play(0.1);
    EXPECT_GT(mean_alpha(rig.frame()), 0.0);
    rig.play(0.5);
    EXPECT_EQ(mean_alpha(rig.frame()), 0.0);
}

// Steady digits are never simulated, so an effect whose matter reaches past its letters has nothing to draw there.
TEST(Counters, ShowTheirSteadyDigitsInEveryEffect) {
    for (const EffectInfo& effect : all_effects()) {
        const Picture frame = frame_with(R"("effect": ")" + std::string(effect.name) +
                                             R"(", "hold": 9, "text": {"count": {"from": 1009, "to": 1000}})",
                                         0.1);
        EXPECT_GT(mean_alpha(cropped(frame, left_half)), 0.02) << effect.name;
    }
}

TEST(Finishes, APanelFitsItsTextAndLeavesWithIt) {
    Rig rig = rig_with(
        R"("effect": "bounce", "text": ["I", "WIDE WORDS"], "out": 0.5, "params": {"panel": "navy", "text_size": 0.15})");
    EXPECT_EQ(pixel_at(rig.at(0.5).frame(), 160 + 8, 90), rgb(0x000080));
    EXPECT_EQ(pixel_at(rig.frame(), 160 + 60, 90).alpha, 0.0F);
    EXPECT_EQ(pixel_at(rig.at(2.0).frame(), 160 + 60, 90).alpha, 1.0F);
    EXPECT_EQ(mean_alpha(rig.at(3.0).frame()), 0.0);
}

TEST(Finishes, AShadowComesUnaskedOnlyWhereTheInkWouldNotShow) {
    const auto shadow_over = [](const std::string& background) {
        const std::string words =
            R"("effect": "bounce", "text": "Hi", "background": ")" + background + R"(", "params": {"ink": "white")";
        return mean_difference(frame_with(words + "}"), frame_with(words + R"(, "shadow_colour": "none"})"));
    };
    EXPECT_GT(shadow_over("#f0f0f0"), 1.0);
    EXPECT_EQ(shadow_over("#202020"), 0.0);
    EXPECT_EQ(shadow_over("transparent"), 0.0);
}

TEST(Stagger, BackwardBeginsAtTheEnd) {
    for (const bool is_backward : {false, true}) {
        const Picture frame = frame_with(
            std::string(
                R"("effect": "bounce", "text": "HHHH HHHH", "in": 1, "params": {"stagger": 1, "stagger_by": "word", "stagger_order": )") +
                (is_backward ? R"("backward"})" : R"("forward"})"),
            0.4);
        EXPECT_EQ(mean_alpha(cropped(frame, is_backward ? left_half : right_half)), 0.0);
        EXPECT_GT(mean_alpha(frame), 0.01);
    }
}

}  // namespace
}  // namespace wm
