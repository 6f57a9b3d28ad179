// The laws of Bounce's springs, and the edges of its letters.
#include "effects/toolkit/spring.hpp"
#include "support/pictures.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

TEST(Springs, RingAtTheirDampedFrequencyAndDieAtTheirRate) {
    // A damping of 0.28 slows 1.25 Hz to 1.2, which is 50 ticks a swing.
    const Spring spring{.frequency = 1.25F, .damping = 0.28F};
    Mass mass{.place = {1.0F, 0.0F}};
    for (int tick = 0; tick < 50; ++tick) spring.step(mass, {});
    EXPECT_NEAR(mass.place.x, std::exp(-2.0 * std::numbers::pi * 0.28 / 0.96), 1e-5);
    EXPECT_NEAR(mass.velocity.x, 0.0F, 1e-4F);
    for (int tick = 0; tick < 300; ++tick) spring.step(mass, {});
    EXPECT_EQ(mass.place, Vec2{});
}

TEST(Springs, AThrowGoesAsFarAsAsked) {
    const Spring spring{.frequency = 0.5F, .damping = 0.4F};
    Mass mass;
    spring.throw_by(mass, {0.3F, 0.0F});
    float farthest = 0.0F;
    for (int tick = 0; tick < 60; ++tick, spring.step(mass, {})) farthest = std::max(farthest, mass.place.x);
    EXPECT_NEAR(farthest, 0.3F, 1e-3F);
}

float overshoot_of(float asked, double seconds) {
    float least = 0.0F;
    for (int step = 0; step <= 1000; ++step)
        least = std::min(least, settling(static_cast<float>(step) / 1000.0F, asked, seconds).x);
    return -least;
}

TEST(Springs, AnEntranceOvershootsAsAskedAndEndsExactlyAtRest) {
    for (const float asked : {0.0F, 0.1F, 0.3F, 0.5F}) {
        EXPECT_NEAR(overshoot_of(asked, 1.0), asked, 1e-3F);
        EXPECT_EQ(settling(0.0F, asked, 1.0).x, 1.0F);
        EXPECT_LT(length(settling(0.99F, asked, 1.0)), 1e-3F);
        EXPECT_EQ(settling(1.0F, asked, 1.0), Vec2{});
    }
    EXPECT_NEAR(overshoot_of(0.3F, 0.06), 0.0F, 1e-3F) << "too quick to show a bounce";
}

class Bounce : public OnEachDevice {
  protected:
    static Scene title(double in, const std::string& preset = {}) {
        Scene scene = scene_of("bounce", {"Wavy type"}, {{"ink", "white"}});
        scene.size = thumbnail;
        scene.preset = preset;
        scene.title = {.in = in, .hold = 0.5, .out = in};
        scene.background.kind = Background::Kind::transparent;
        return scene;
    }
};
WM_ON_EACH_DEVICE(Bounce);

TEST_P(Bounce, HeldLettersAreTheTypesettersOwnFromTheFirstFrameOfTheHold) {
    const TextRequest request{
        "Wavy type", {"Manrope", 800}, Rect{0.12F, 0.27F, 0.76F, 0.46F}.scaled({thumbnail.aspect(), 1})};
    const Coverage set =
        required(services_on(device()).typesetter.set(request))->draw({0, 0, thumbnail.aspect(), 1}, thumbnail, {});
    for (const char* preset : {"", "pop", "drop", "rise"}) {
        for (const double in : {0.1, 1.0}) {
            const Picture frame = Rig(device(), title(in, preset)).at(in).frame();
            double error = 0.0;
            double edges = 0.0;
            for (std::size_t at = 0; at < set.pixels.size(); ++at) {
                error += std::abs(frame.rgba[4 * at + 3] - set.pixels[at]);
                edges += set.pixels[at] % 255 != 0 ? 1.0 : 0.0;
            }
            // A shift of a fiftieth of a pixel would be 5 levels in each pixel of an edge.
            EXPECT_LT(error / edges, 5.0) << preset << ", in " << in << " s";
        }
    }
}

TEST_P(Bounce, MotionBlurSpreadsALetterWithoutChangingItsInk) {
    const auto sliding = [&](double blur) {
        Scene scene = title(0.5);
        scene.text = {"H"};
        scene.params.insert(scene.params.end(),
                            {{"motion_blur", blur}, {"start_scale", 1}, {"squash", 0}, {"fade", 0}, {"tilt", 0}});
        return Rig(device(), scene).at(0.1).frame();
    };
    const auto soft_pixels = [](const Picture& frame) {
        return std::ranges::count_if(frame.rgba, [](int level) { return level > 8 && level < 247; });
    };
    EXPECT_NEAR(mean_alpha(sliding(1.0)) / mean_alpha(sliding(0.0)), 1.0, 0.01);
    EXPECT_GT(soft_pixels(sliding(1.0)), 2 * soft_pixels(sliding(0.0)));
}

TEST_P(Bounce, HoldsSolidHoweverLongItFades) {
    Scene scene = scene_of("bounce", {"I"}, {{"fade", 1}});
    scene.title = {.in = 0.5, .hold = 1.0, .out = 0.5};
    EXPECT_EQ(pixel_at(Rig(device(), scene).at(1.0).frame(), 640, 360), rgb(0xFFFFFF));
}

TEST_P(Bounce, NothingShowsBelowTheMask) {
    Rig rig(device(), title(0.5, "rise"));
    const Picture held = rig.at(0.7).frame();
    float foot = 1.0F;
    while (mean_alpha(cropped(held, {0.0F, foot - 0.01F, 1.0F, 0.01F})) == 0.0) foot -= 0.01F;
    for (const double time : {0.1, 0.2, 1.35, 1.42}) {
        const Picture frame = rig.at(time).frame();
        EXPECT_GT(mean_alpha(frame), 0.0) << time;
        EXPECT_EQ(mean_alpha(cropped(frame, {0.0F, foot + 0.02F, 1.0F, 0.2F})), 0.0) << time;
    }
}

TEST_P(Bounce, LettersDodgeThePointerAndComeExactlyHome) {
    Scene longer = with_track(title(0.0), {{0.1, Vec2{0.5F, 0.55F}}, {0.6, {}}});
    longer.title.hold = 4.0;
    Rig held(device(), longer);
    const Picture home = held.frame();
    EXPECT_GT(held.at(0.5).reading("displacement"), 0.2);
    EXPECT_TRUE(same_bytes(home, held.at(3.5).frame()));
}

}  // namespace
}  // namespace wm
