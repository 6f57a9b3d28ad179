// Runs a suite for each effect of the registry, so that a new one is covered unasked.
#pragma once

#include <string>
#include <vector>

#include "support/rig.hpp"

namespace wm {

class ForEachEffect : public testing::TestWithParam<std::string> {
  public:
    static std::vector<std::string> names() {
        std::vector<std::string> found;
        for (const EffectInfo& effect : all_effects()) found.emplace_back(effect.name);
        std::erase(found, "plain");
        return found;
    }

    // The first six, whose frames cost a fifth of what the others' do, or all the rest.
    static std::vector<std::string> names_if_heavy(bool is_wanted) {
        const std::vector<std::string> all = names();
        return is_wanted ? std::vector(all.begin() + 6, all.end()) : std::vector(all.begin(), all.begin() + 6);
    }
    static bool is_fluid(std::string_view name) { return name == "fire" || name == "smoke" || name == "ink"; }

  protected:
    static const EffectInfo& info() { return *required(find_effect(GetParam())); }
    static Device& cpu() { return test_device(DeviceKind::cpu); }
    static Device& gl() { return test_device(DeviceKind::gl); }

    static Scene scene(Size size, std::vector<std::string> text = {"HARBOUR", "WINTER"}) {
        Scene made = scene_of(GetParam(), std::move(text));
        made.size = size;
        return made;
    }

    // Over nothing.
    static Scene title(Size size, TitleTimes times, std::vector<std::string> text = {"HARBOUR"}) {
        Scene made = scene(size, std::move(text));
        made.title = times;
        made.background.kind = Background::Kind::transparent;
        return made;
    }

    // A hand that crosses the text, clicks, rests and leaves.
    static Scene by_hand(Size size) {
        Scene made = with_track(
            scene(size), {{0.7, Vec2{0.1F, 0.4F}}, {2.9, Vec2{0.8F, 0.55F}}, {4.0, Vec2{0.4F, 0.5F}}, {5.5, {}}});
        made.events.push_back({ticks_until(2.9), Click{{0.8F, 0.55F}}});
        return made;
    }
};

}  // namespace wm

#define WM_FOR_EACH_EFFECT(Suite)                                                      \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(::wm::ForEachEffect::names()), \
                             [](const auto& effect) { return effect.param; })

// For suites that play for many seconds. Only `scripts/test all` has them on the heavy effects.
#define WM_FOR_LIGHT_EFFECTS_FIRST(Suite)                                                                    \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(::wm::ForEachEffect::names_if_heavy(false)),         \
                             [](const auto& effect) { return effect.param; });                               \
    INSTANTIATE_TEST_SUITE_P(SlowHeavy, Suite, testing::ValuesIn(::wm::ForEachEffect::names_if_heavy(true)), \
                             [](const auto& effect) { return effect.param; })

// For what the player does alike for any effect. Every run has it on the effect in effects/plain/, and `scripts/test
// all` on each real one too.
#define WM_FOR_PLAIN_EFFECT_FIRST(Suite)                                                                          \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("plain"), [](const auto& effect) { return effect.param; }); \
    INSTANTIATE_TEST_SUITE_P(Slow, Suite, testing::ValuesIn(::wm::ForEachEffect::names()),                        \
                             [](const auto& effect) { return effect.param; })
