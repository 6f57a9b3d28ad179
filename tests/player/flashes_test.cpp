// Nothing that an effect does unasked, or that music or a mouse can make it do, passes the limits of WCAG 2.3.1.
#include "platform/flash_meter.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

constexpr Size small{128, 72};

// By the meter, and also by the mean light of each ninth of the frame, which a small but harsh flash moves.
testing::AssertionResult is_safe(const Scene& scene, double from, double to, int fps, PlayerOptions options = {}) {
    Rig rig(test_device(DeviceKind::cpu), scene, std::move(options));
    FlashMeter meter;
    FlashCounter ninths;
    for (int frame = static_cast<int>(from * fps); frame < to * fps; ++frame) {
        const double time = FrameRate{fps, 1}.time_of(frame);
        Picture picture = rig.at(time).frame();
        meter.see(picture.pixels(), time);
        ninths.see(picture, time);
    }
    if (const auto excess = meter.excess())
        return testing::AssertionFailure() << "it flashes by " << excess->to << " s";
    return testing::AssertionResult(ninths.most_in_a_second() <= 3.0) << ninths.most_in_a_second() << " in a ninth";
}

std::vector<std::string> looks_of(std::string_view effect) {
    std::vector<std::string> presets{""};
    for (const Preset& preset : required(find_effect(effect))->presets) presets.emplace_back(preset.name);
    return presets;
}

std::vector<Event> every(int period, TickIndex from, TickIndex to, const InputEvent& what) {
    std::vector<Event> events;
    for (TickIndex tick = from; tick < to; tick += period) events.push_back({tick, what});
    return events;
}

class Flashes : public ForEachEffect {};
WM_FOR_LIGHT_EFFECTS_FIRST(Flashes);

class SlowFlashes : public ForEachEffect {};
WM_FOR_EACH_EFFECT(SlowFlashes);

TEST_P(Flashes, TheDefaultStaysWithinTheLimit) { EXPECT_TRUE(is_safe(scene(small), 0.0, 8.0, 30)); }

TEST_P(SlowFlashes, EachPresetStaysWithinTheLimit) {
    for (const Preset& preset : info().presets) {
        Scene dressed = scene(small);
        dressed.preset = preset.name;
        EXPECT_TRUE(is_safe(dressed, 0.0, 8.0, 30)) << preset.name;
    }
}

TEST_P(Flashes, QuickMusicStaysWithinTheLimit) {
    const PlayerOptions music{.beats = every(12, 0, 240, Beat{}), .sound_length = 8.0};
    EXPECT_TRUE(is_safe(scene(small, {"HARBOUR"}), 0.0, 4.0, 30, music));
}

TEST_P(Flashes, TenClicksASecondStayWithinTheLimit) {
    Scene clicked = with_track(scene(small), {});
    clicked.events = every(6, 0, 240, Click{{0.5F, 0.5F}});
    EXPECT_TRUE(is_safe(clicked, 0.0, 4.0, 60));
}

// Rates between the drum's and the fastest are the worst, since letters then have time to fold between clicks.
TEST(SlowChainFlashes, UpToTenClicksASecondStayWithinTheLimit) {
    for (const std::string& preset : looks_of("sidechain")) {
        for (const char* text : {"HARBOUR", "OK", "The last ferry leaves at dusk"}) {
            for (const int period : {6, 10, 15, 18}) {
                Scene scene = with_track(scene_of("sidechain", {text}), {});
                scene.size = small;
                scene.preset = preset;
                scene.events = every(period, 200, 360, Click{});
                EXPECT_TRUE(is_safe(scene, 3.2, 6.0, 60)) << preset << ", " << text << ", every " << period << " ticks";
            }
        }
    }
}

}  // namespace
}  // namespace wm
