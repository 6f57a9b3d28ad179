// What holds for any scene. WORDMATTER_SEEDS=A:B tries seeds A to B - 1 in place of the first few.
#include <cstdio>
#include <cstdlib>

#include "device/cpu/cpu_device.hpp"
#include "platform/json.hpp"
#include "player/any_scene.hpp"
#include "player/bare_player.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

// A scene of Vapor or Thermal costs some twenty times what another does, since their grids have one size at any
// frame's.
unsigned usual_seeds(std::string_view effect) {
#ifdef __SANITIZE_ADDRESS__
    return effect == "plain" ? 5 : 1;
#else
    return effect == "vapor" || effect == "thermal" ? 1 : 5;
#endif
}

class AnyScene : public ForEachEffect {
  protected:
    static Device& cpu() {
        static const std::unique_ptr<Device> device = make_cpu_device(1);
        return *device;
    }

    // Each scene is printed first, since a fault may end the program. It is a file that `wordmatter render` takes.
    template <typename Property>
    static void for_each_scene(Property property) {
        unsigned first = 0;
        unsigned end = usual_seeds(GetParam());
        if (const char* seeds = std::getenv("WORDMATTER_SEEDS")) {
            ASSERT_EQ(std::sscanf(seeds, "%u:%u", &first, &end), 2) << "WORDMATTER_SEEDS is A:B";
        }
        ASSERT_LT(first, end) << "there are no seeds";
        // Each property has scenes of its own.
        const std::string_view name = testing::UnitTest::GetInstance()->current_test_info()->name();
        for (unsigned seed = first; seed < end; ++seed) {
            SCOPED_TRACE("seed " + std::to_string(seed));
            Dice dice(seed * 256 + static_cast<unsigned>(name.size()));
            const Scene scene = accepted_scene(dice);
            std::printf("seed %u: %s\n", seed, to_json(to_value(scene)).c_str());
            std::fflush(stdout);
            property(scene, dice);
        }
    }

  private:
    static Scene accepted_scene(Dice& dice) {
        for (int tries = 0; tries < 20; ++tries) {
            Scene scene = any_scene(info(), dice);
            const auto opening = prepare_scene(scene, services_on(cpu()), {});
            if (opening) return scene;
            EXPECT_EQ(opening.error().kind, Error::Kind::bad_input) << opening.error().message;
        }
        fail_check("some scenes are accepted");
    }
};
#ifdef __SANITIZE_ADDRESS__
WM_FOR_PLAIN_EFFECT_FIRST(AnyScene);
#else
WM_FOR_LIGHT_EFFECTS_FIRST(AnyScene);
#endif

testing::AssertionResult is_premultiplied(const Picture& frame) {
    for (std::size_t at = 0; at < frame.rgba.size(); ++at) {
        if (frame.rgba[at] <= frame.rgba[at | 3U]) continue;
        return testing::AssertionFailure()
               << "pixel " << at / 4 << " has " << +frame.rgba[at] << " in an alpha of " << +frame.rgba[at | 3U];
    }
    return testing::AssertionSuccess();
}

TEST_P(AnyScene, HasFiniteStateAndPremultipliedPixels) {
    for_each_scene([](const Scene& scene, Dice& dice) {
        BarePlayer player(scene, services_on(cpu()));
        for (TickIndex tick = 0; tick < ticks_until(any_scene_span + 1.0); tick += 1 + dice.below(60)) {
            player->run_to(tick);
            ASSERT_TRUE(player.is_finite());
            ASSERT_TRUE(is_premultiplied(player.frame())) << "after " << tick << " ticks";
        }
    });
}

TEST_P(AnyScene, SurvivesSavingAndLoading) {
    for_each_scene([](const Scene& scene, Dice& dice) {
        const std::string saved = to_json(to_value(scene), dice.one_in(2) ? 2 : -1);
        const auto loaded = parse_scene(required(parse_json(saved, "saved.json")));
        ASSERT_TRUE(loaded) << loaded.error().message;
        EXPECT_TRUE(*loaded == scene) << to_json(to_value(*loaded));
    });
}

TEST_P(AnyScene, GivesTheSameFrameSoughtAsPlayed) {
    for_each_scene([](const Scene& scene, Dice& dice) {
        const double span = any_scene_span / scene.speed;
        const double time = dice.within({0.0, span});
        Rig cold(cpu(), scene);
        const Picture expected = cold.at(time).frame();

        Rig played(cpu(), scene, {.checkpoint_bytes = dice.one_in(4) ? 0U : 32U << 20U});
        for (int part = 0; part < 4; ++part) {
            played->play_to(time * part / 4.0);
            played.frame();
        }
        played->play_to(time);
        ASSERT_TRUE(same_bytes(expected, played.frame())) << "played to " << time << " s";

        played->play_to(dice.between(time, span));
        played.frame();
        ASSERT_TRUE(same_bytes(expected, played.at(time).frame())) << "sought back to " << time << " s";
        EXPECT_EQ(to_json(cold->readings()), to_json(played->readings()));
    });
}

// A view may be drawn at its new size before, or without, the player hearing of it, and among any other changes.
TEST_P(AnyScene, CanBeResizedAtAnyMoment) {
    for_each_scene([](const Scene& scene, Dice& dice) {
        Rig rig(cpu(), scene, {.live = true, .checkpoint_bytes = 8U << 20U});
        for (int turn = 0; turn < 10; ++turn) {
            const Size size = any_size(dice);
            if (!dice.one_in(4)) rig->fit_screen(size);
            if (dice.one_in(2)) rig->point(any_place(dice));
            if (dice.one_in(2)) static_cast<void>(rig->send(any_input(info(), dice)));
            if (dice.one_in(8)) rig->refresh_text();
            if (dice.one_in(8)) rig->seek(dice.within({0.0, rig->time()}));
            rig->play_to(rig->time() + dice.within({0.0, 0.3}) / scene.speed);

            Picture frame = Picture::blank(size);
            rig->draw(frame.pixels());
            ASSERT_TRUE(is_premultiplied(frame)) << "turn " << turn;
        }
    });
}

}  // namespace
}  // namespace wm
