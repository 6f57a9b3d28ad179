// Music and logos in place of the automatic drum and of text.
#include <gmock/gmock.h>

#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

class Sources : public ForEachEffect {};
WM_FOR_LIGHT_EFFECTS_FIRST(Sources);

PlayerOptions track_with(const std::vector<TickIndex>& kicks, double seconds) {
    PlayerOptions options{.sound_length = seconds};
    for (const TickIndex tick : kicks) options.beats.push_back({tick, Beat{}});
    return options;
}

TEST_P(Sources, ABeatShowsInTheNextFrameAndNotBefore) {
    Scene held = scene(thumbnail, {"HARBOUR"});
    held.title = {.in = 0.5, .out = 0.5};
    for (Scene each : {scene(thumbnail, {"HARBOUR"}), held}) {
        each.speed = 1.5;
        Rig struck(cpu(), each, track_with({119}, 7.0));
        Rig silent(cpu(), each, track_with({}, 7.0));
        EXPECT_EQ(struck->length(), 7.0);
        EXPECT_TRUE(same_bytes(struck.at(119 / 60.0).frame(), silent.at(119 / 60.0).frame()));
        EXPECT_GT(mean_difference(struck.at(2.0).frame(), silent.at(2.0).frame()), 0.25) << each.has_titles();
    }
}

TEST(Music, SidechainKicksOnlyWithTheTrackAndAddsNoSoundToIt) {
    const Scene scene = scene_of("sidechain", {"ONE"});
    EXPECT_EQ(Rig(test_device(DeviceKind::cpu), scene, track_with({}, 9.0)).at(9.0).reading("kicks"), 0);
    Rig rig(test_device(DeviceKind::cpu), scene, track_with({30, 200, 215}, 9.0));
    rig->play_to(9.0);
    std::vector<TickIndex> kicks;
    for (const OutputEvent& event : rig->output_events()) {
        if (event.name == "beat") kicks.push_back(ticks_until(event.time));
        EXPECT_FALSE(event.sound);
    }
    EXPECT_THAT(kicks, testing::ElementsAre(30, 200, 215));
}

TEST(Music, ARecordingLeavesTheTracksBeatsToTheTrack) {
    PlayerOptions options = track_with({30}, 2.0);
    options.record = true;
    Rig live(test_device(DeviceKind::cpu), scene_of("sidechain", {"ONE"}), options);
    live->play_to(1.0);
    EXPECT_EQ(Rig(test_device(DeviceKind::cpu), live->recording(), track_with({30}, 2.0)).at(1.0).reading("kicks"), 1);
}

// Three squares of four: the top right one is bare.
TEST_P(Sources, ALogoStandsInPlaceOfTheText) {
    Picture logo{{64, 64}, {}};
    for (int at = 0; at < 64 * 64; ++at) logo.rgba.insert(logo.rgba.end(), 4, at % 64 >= 32 && at / 64 < 32 ? 0 : 255);
    Scene marked = scene({480, 270});
    marked.image = "logo.svg";
    marked.params = {{"box", "0,0.2,1,0.6"}, {"ink", "#00ff00"}};
    marked.background.kind = Background::Kind::transparent;
    EXPECT_FALSE(ScenePlayer::open(marked, services_on(cpu())));

    Rig rig(cpu(), marked, {.logos = {{marked.image, std::make_shared<Artwork>(required(Artwork::of_logo(logo)))}}});
    EXPECT_EQ(rig->chapters().size(), 1U);
    const Picture poster = rig.at(rig->poster_time()).frame();
    const auto green_at = [&](float x, float y) {
        const Picture square = cropped(poster, {x - 0.04F, y - 0.07F, 0.08F, 0.14F});
        double sum = 0.0;
        for (auto pixel = square.rgba.begin(); pixel != square.rgba.end(); pixel += 4) {
            sum += std::max(pixel[1] - std::max(pixel[0], pixel[2]), 0);
        }
        return sum / (255.0 * static_cast<double>(square.size.area()));
    };
    for (const Vec2 inked : {Vec2{0.415F, 0.35F}, Vec2{0.415F, 0.65F}, Vec2{0.585F, 0.65F}}) {
        EXPECT_GT(green_at(inked.x, inked.y), 0.4);
    }
    EXPECT_LT(green_at(0.585F, 0.35F), 0.1);
}

}  // namespace
}  // namespace wm
