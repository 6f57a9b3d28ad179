// What a person sees of the chain.
#include "effects/sidechain/chain.hpp"
#include "platform/flash_meter.hpp"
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

// The letters are kept in their places, where their masks are looked for. They flatten and fold as much as ever.
TEST(SidechainPictures, TheWholeWordCanBeReadAtAnyMomentOfABeat) {
    for (const char* preset : {"", "cinema"}) {
        Scene scene = untouched({"HARBOUR"}, {{"kick_depth", 0.02}, {"punch", 0}, {"breeze", 0}});
        scene.preset = preset;
        Rig rig(cpu(), scene);
        for (const double time : {4.05, 4.15, 4.25, 4.35, 4.45})
            EXPECT_TRUE(rig.at(time).shows("HARBOUR")) << preset << " at " << time;
    }
}

TEST(SidechainPictures, AtAnyLengthTheFirstLinkKeepsItsShapeAndTheLastFansOut) {
    for (const int count : {3, 9, 30}) {
        Scene scene = still(std::string(count, 'E'), {{"glow", 0}, {"springs", 0}, {"box", "0.1,0.35,0.8,0.3"}});
        scene.size = {1920, 540};
        scene.background.kind = Background::Kind::transparent;
        const TextPtr text = text_in(scene);
        const Picture folded = Rig(cpu(), scene).at(5.0).frame();
        const auto light_above = [&](int link) {
            const Rect ink = text->glyphs[link].ink;
            const Rect above{ink.x, 0.0F, ink.width, ink.y - 0.2F * text->em};
            return mean_alpha(cropped(folded, above.scaled({1.0F / scene.size.aspect(), 1.0F})));
        };
        EXPECT_EQ(light_above(0), 0.0) << count;
        EXPECT_GT(light_above(count - 1), 0.005) << count;
    }
}

// Nothing but the faces, in white on a clear frame.
Scene bare(const std::string& text, Value::Object params = {}) {
    params.insert(params.begin(),
                  {{"glow", 0}, {"springs", 0}, {"sparks", 0}, {"glare", 0}, {"first_fold", 0}, {"last_fold", 0}});
    Scene scene = still(text, std::move(params));
    scene.background.kind = Background::Kind::transparent;
    return scene;
}

// A letter that was cut from a grid of particles would miss by half a pitch, which is several pixels. Here no pixel's
// cover is out by as much as half.
TEST(SidechainPictures, AFaceOfParticlesHasTheTypesOwnEdges) {
    const Scene scene = bare("O");
    const Picture frame = Rig(cpu(), scene).at(5.0).frame();
    const Coverage type = text_in(scene)->draw({frame.size, {0.0F, 0.0F, frame.size.aspect(), 1.0F}});
    int worst = 0;
    for (std::size_t at = 0; at < type.pixels.size(); ++at)
        worst = std::max(worst, std::abs(frame.rgba[4 * at + 3] - type.pixels[at]));
    EXPECT_LT(worst, 128);
}

// The area of a letter goes as the square of its size.
TEST(SidechainPictures, AKickPunchesTheCameraInAtOnceAndALungeEnlargesTheLetter) {
    const auto growth = [](double punch, double lunge, int tick) {
        Scene scene = bare("H", {{"punch", punch}, {"lunge", lunge}});
        scene.events.push_back({300, Beat{}});
        Rig rig(cpu(), scene);
        const auto area_at = [&](int at) {
            return count_pixels(rig.at(seconds_at(at)).frame(), [](Colour pixel) { return pixel.alpha > 0.5F; });
        };
        const double before = area_at(300);
        return std::sqrt(area_at(tick) / before);
    };
    EXPECT_NEAR(growth(0.1, 0.0, 301), 1.1, 0.01);
    EXPECT_NEAR(growth(0.0, 0.0, 306), 1.0, 0.01);
    EXPECT_GT(growth(0.0, 1.0, 306), 1.04);
}

// Each glyph of the word is drawn apart, so a column with no ink would be a tear or a seam between two.
TEST(SidechainPictures, JoinedLettersStayJoinedAsTheWavePasses) {
    Scene scene = bare("سيبس");
    scene.events.push_back({300, Click{}});
    Rig rig(cpu(), scene);
    for (const int tick : {304, 310, 316}) {
        const Picture frame = rig.at(seconds_at(tick)).frame();
        int runs = 0;
        bool was_inked = false;
        for (int x = 0; x < frame.size.width; ++x) {
            bool is_inked = false;
            for (int y = 0; y < frame.size.height; ++y) is_inked = is_inked || pixel_at(frame, x, y).alpha > 0.8F;
            runs += !std::exchange(was_inked, is_inked) && is_inked ? 1 : 0;
        }
        EXPECT_EQ(runs, 1) << tick;
    }
}

TEST(SidechainPictures, TheFloorAndTheRaysShowOnlyOnItsOwnBackdrop) {
    for (const char* name : {"floor", "rays"}) {
        const auto frame_with = [&](double amount, Background::Kind kind) {
            Scene scene = untouched({"HARBOUR"}, {{name, amount}});
            scene.size = thumbnail;
            scene.background.kind = kind;
            return Rig(cpu(), scene).at(4.2).frame();
        };
        const Rect part = name == std::string("floor") ? Rect{0.0F, 0.7F, 1.0F, 0.1F} : Rect{0.0F, 0.1F, 0.5F, 0.15F};
        const auto light_with = [&](double amount) {
            return mean_luminance(cropped(frame_with(amount, Background::Kind::backdrop), part));
        };
        EXPECT_GT(light_with(1.0), 2.0 * light_with(0.0)) << name;
        EXPECT_TRUE(
            same_bytes(frame_with(1.0, Background::Kind::transparent), frame_with(0.0, Background::Kind::transparent)))
            << name;
    }
}

// Each landing is a flash, as each beat is.
TEST(SidechainPictures, ARunOfBriefTitlesStaysWithinTheFlashLimit) {
    for (const char* preset : {"", "cinema"}) {
        Scene scene = untouched({"GO", "NOW", "OK"});
        scene.size = {128, 72};
        scene.preset = preset;
        scene.title = {.in = 0.2, .hold = 0.4, .out = 0.2};
        Rig rig(cpu(), scene);
        FlashMeter meter;
        for (int frame = 0; frame < 72; ++frame) {
            Picture picture = rig.at(frame / 30.0).frame();
            meter.see(picture.pixels(), frame / 30.0);
        }
        EXPECT_FALSE(meter.excess()) << preset;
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
    Scene scene = still("H", {{"glow", 0}, {"springs", 0}, {"sparks", 0}, {"glare", 0}});
    scene.events.push_back({300, Beat{}});
    Rig rig(cpu(), scene);
    const Picture folded = rig.at(5.0).frame();
    EXPECT_GT(count_pixels(folded, is_red), 1000);
    EXPECT_GT(count_pixels(folded, is_blue), 1000);
    const Picture flat = rig.at(seconds_at(303)).frame();
    EXPECT_EQ(count_pixels(flat, is_red) + count_pixels(flat, is_blue), 0);
}

TEST(SidechainPictures, SpringsAreBlueStretchedAndRedCompressed) {
    Scene scene =
        still("HHHHHH",
              {{"glow", 0}, {"sparks", 0}, {"glare", 0}, {"first_fold", 0}, {"last_fold", 0}, {"particle_size", 2.5}});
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
        return Rig(cpu(), still("OOO", {{"glow", 0}, {"first_fold", 0}, {"last_fold", 0}, {"springs", springs}}))
            .at(5.0)
            .frame();
    };
    const Picture with = frame_with(1.0);
    const Picture without = frame_with(0.0);
    const Rect counter{0.48F, 0.3F, 0.04F, 0.4F};
    EXPECT_FALSE(same_bytes(with, without));
    EXPECT_TRUE(same_bytes(cropped(with, counter), cropped(without, counter)));
}

TEST(SidechainPictures, DetailMultipliesTheSlices) {
    const auto frame_with = [](const char* detail, int slices) {
        Scene scene = still("H", {{"detail", detail}, {"slices", slices}, {"glow", 0}, {"grain", 0}});
        scene.size = thumbnail;
        return Rig(cpu(), scene).at(2.0).frame();
    };
    const Picture normal = frame_with("normal", 12);
    EXPECT_TRUE(same_bytes(frame_with("low", 24), normal));
    EXPECT_TRUE(same_bytes(frame_with("high", 8), normal));
    EXPECT_FALSE(same_bytes(frame_with("normal", 8), normal));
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
