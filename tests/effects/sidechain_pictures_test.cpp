// What a person sees of the chain.
#include "effects/sidechain/chain.hpp"
#include "support/pictures.hpp"
#include "support/reader.hpp"
#include "support/rig.hpp"

namespace wm::sidechain {
namespace {

Device& cpu() { return test_device(DeviceKind::cpu); }

Scene untouched(std::vector<std::string> text, Value::Object params = {}) {
    return with_track(scene_of("sidechain", std::move(text), std::move(params)), {});
}

// Nothing moves the letters from their places in the line.
Scene still(const std::string& text, Value::Object params = {}) {
    params.insert(params.begin(), {{"bpm", 0}, {"breeze", 0}, {"drape", 0}});
    return untouched({text}, std::move(params));
}

TextPtr text_in(const Scene& scene) { return Workbench(cpu(), scene).effect().story->texts[0]; }

double pulse_of(Rig& rig, int link) {
    return *rig->readings().find("pulse")->as<Value::Array>()->at(link).as<double>();
}

template <typename Test>
int count_pixels(const Picture& picture, const Test& test) {
    int count = 0;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) count += test(pixel_at(picture, x, y)) ? 1 : 0;
    }
    return count;
}

bool is_red(Colour pixel) { return pixel.red > 0.5F && pixel.red > pixel.blue + 0.3F; }
bool is_blue(Colour pixel) { return pixel.blue > 0.5F && pixel.blue > pixel.red + 0.3F; }

// The share of the light at an end link's end of the frame that falls where the card has ink.
double share_on_type(const Picture& frame, const Picture& card, const Text& text, int link) {
    const Vec2 canvas{frame.size.aspect(), 1.0F};
    const float reach = text.glyphs[link].ink.width / 2.0F + 0.1F * text.em;
    const float left = home_of(text, link).x + (link == 0 ? reach - canvas.x : -reach);
    const CellRange cells = cells_under({left, 0.0F, canvas.x, 1.0F}, canvas, frame.size);
    double on = 0.0;
    double all = 0.0;
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            all += pixel_at(frame, x, y).alpha;
            on += pixel_at(frame, x, y).alpha * pixel_at(card, x, y).alpha;
        }
    }
    return on / all;
}

// The word is put together from strips, each cut at its link's peak.
TEST(SidechainPictures, EachLinkIsLegibleAtItsPeak) {
    const Scene scene = untouched({"SIDECHAIN"});
    const TextPtr text = text_in(scene);
    Rig rig(cpu(), scene);
    TickIndex tick = ticks_until(8 * 60.0 / 118.0);
    Picture peaks = rig.at(seconds_at(tick)).frame();
    EXPECT_FALSE(rig.shows("SIDECHAIN", peaks));

    for (int index = 0; index < std::ssize(text->glyphs); ++index) {
        while (pulse_of(rig.at(seconds_at(tick)), index) < 0.99) ASSERT_LT(++tick, 300);
        const Picture frame = rig.frame();
        const float edge = index == 0 ? 0.0F : text->glyphs[index].ink.x - 0.16F * text->em;
        const auto left = static_cast<int>(edge * landscape.extent().y);
        for (int y = 0; y < landscape.height; ++y) {
            const int from = 4 * (y * landscape.width + left);
            std::copy_n(frame.rgba.begin() + from, 4 * (landscape.width - left), peaks.rgba.begin() + from);
        }
    }
    EXPECT_TRUE(rig.shows("SIDECHAIN", peaks));
}

TEST(SidechainPictures, AtAnyLengthTheFirstLinkKeepsItsShapeAndTheLastIsACloud) {
    for (const int count : {3, 9, 30}) {
        Scene scene = still(std::string(count, 'E'), {{"glow", 0}, {"springs", 0}});
        scene.size = {1920, 540};
        scene.background.kind = Background::Kind::transparent;
        const TextPtr text = text_in(scene);
        Rig rig(cpu(), scene);
        const Picture card = rig.frame();
        const Picture folded = rig.at(5.0).frame();
        EXPECT_GT(share_on_type(folded, card, *text, 0), 0.8) << count;
        EXPECT_LT(share_on_type(folded, card, *text, count - 1), 0.5) << count;
    }
}

TEST(SidechainPictures, TheCardIsSolidTypeAndGivesWayToParticles) {
    Rig rig(cpu(), still("HARBOUR"));
    const auto is_white = [](Colour pixel) { return luminance(pixel) > 0.8F; };
    const Picture card = rig.at(0.5).frame();
    const Picture particles = rig.at(2.0).frame();
    EXPECT_TRUE(rig.shows("HARBOUR", card));
    EXPECT_TRUE(rig.shows("HARBOUR", particles));
    EXPECT_LT(count_pixels(particles, is_white), count_pixels(card, is_white) / 2);
}

TEST(SidechainPictures, TheCaptionIsOnTheCardAlone) {
    Rig rig(cpu(), still("HARBOUR", {{"caption", "Ferries sail hourly"}, {"opening", 0.8}}));
    const Rect below{0.2F, 0.66F, 0.6F, 0.2F};
    EXPECT_TRUE(can_read(cropped(rig.at(0.5).frame(), below), "Ferries sail hourly"));
    EXPECT_TRUE(same_bytes(rig.at(2.0).frame(), Rig(cpu(), still("HARBOUR")).at(2.0).frame()));
}

TEST(SidechainPictures, AFoldedLetterIsWarmAndCoolAndAFlatOneIsNeither) {
    Scene scene = still("H", {{"glow", 0}, {"springs", 0}});
    scene.events.push_back({300, Beat{}});
    Rig rig(cpu(), scene);
    const Picture folded = rig.at(5.0).frame();
    EXPECT_GT(count_pixels(folded, is_red), 1000);
    EXPECT_GT(count_pixels(folded, is_blue), 1000);
    const Picture flat = rig.at(seconds_at(303)).frame();
    EXPECT_EQ(count_pixels(flat, is_red) + count_pixels(flat, is_blue), 0);
}

TEST(SidechainPictures, SpringsAreBlueStretchedAndRedCompressed) {
    Scene scene = still("HHHHHH", {{"glow", 0}, {"first_fold", 0}, {"last_fold", 0}});
    scene.events.push_back({300, Click{}});
    Rig rig(cpu(), scene);
    const auto first_springs = [&](int tick) {
        return cropped(rig.at(seconds_at(tick)).frame(), {0.2F, 0.0F, 0.25F, 1.0F});
    };
    EXPECT_EQ(count_pixels(first_springs(300), is_red) + count_pixels(first_springs(300), is_blue), 0);
    EXPECT_GT(count_pixels(first_springs(307), is_blue), 100);
    EXPECT_EQ(count_pixels(first_springs(307), is_red), 0);
    int reddest = 0;
    for (int tick = 315; tick < 345; tick += 3) reddest = std::max(reddest, count_pixels(first_springs(tick), is_red));
    EXPECT_GT(reddest, 100);
}

TEST(SidechainPictures, SpringsStayOutOfAFlatLettersCounter) {
    const auto frame_with = [](double springs) {
        return Rig(cpu(), still("OOO", {{"glow", 0}, {"last_fold", 0}, {"springs", springs}})).at(5.0).frame();
    };
    const Picture with = frame_with(1.0);
    const Picture without = frame_with(0.0);
    const Rect counter{0.48F, 0.3F, 0.04F, 0.4F};
    EXPECT_FALSE(same_bytes(with, without));
    EXPECT_TRUE(same_bytes(cropped(with, counter), cropped(without, counter)));
}

TEST(SidechainPictures, DetailMultipliesTheGridOfParticles) {
    const auto frame_with = [](const char* detail, int grid) {
        Scene scene = still("H", {{"detail", detail}, {"grid", grid}});
        scene.size = thumbnail;
        return Rig(cpu(), scene).at(2.0).frame();
    };
    const Picture normal = frame_with("normal", 18);
    EXPECT_TRUE(same_bytes(frame_with("low", 36), normal));
    EXPECT_TRUE(same_bytes(frame_with("high", 12), normal));
    EXPECT_FALSE(same_bytes(frame_with("normal", 12), normal));
}

TEST(SidechainPictures, TheBreezeRisesAfterThreeIdleSeconds) {
    Scene calm = still("HARBOUR");
    calm.size = thumbnail;
    calm = with_track(calm, {{0.0, Vec2{0.0F, 0.0F}}, {2.0, Vec2{0.1F, 0.0F}}});
    Scene breezy = calm;
    breezy.params.emplace_back("breeze", 0.06);
    EXPECT_TRUE(same_bytes(Rig(cpu(), calm).at(4.9).frame(), Rig(cpu(), breezy).at(4.9).frame()));
    EXPECT_FALSE(same_bytes(Rig(cpu(), calm).at(5.5).frame(), Rig(cpu(), breezy).at(5.5).frame()));
}

// On the card, among the folds, and as the second passage arrives.
TEST(SidechainPictures, NewTextIsLegibleInAPause) {
    for (const double time : {0.2, 3.9, 4.15}) {
        Rig rig(cpu(), scene_of("sidechain", {"HARBOUR", "WINTER"}, {{"beats_per_passage", 4}}), {.live = true});
        rig->play_to(time);
        ASSERT_TRUE(rig->send(TextChange{{"FERRY"}}));
        rig->show_changes();
        EXPECT_TRUE(rig.shows("FERRY")) << time;
    }
}

TEST(SidechainPictures, AutoplayHoldsEachPassageLegible) {
    Rig rig(cpu(), scene_of("sidechain", {"HARBOUR", "WINTER"}, {{"beats_per_passage", 4}}));
    EXPECT_GE(seconds_legible(rig, 0, "HARBOUR", 1.0), 1.0);
    EXPECT_GE(seconds_legible(rig, 1, "WINTER", 1.0), 1.0);
}

}  // namespace
}  // namespace wm::sidechain
