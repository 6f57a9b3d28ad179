// What a playing scene tells its host.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/value.hpp"

namespace wm {

inline constexpr int sample_rate = 48'000;

// One channel at sample_rate, within ±1.
using Sound = std::shared_ptr<const std::vector<float>>;

struct OutputEvent {
    std::string_view name;  // "passage" and "ended" are the player's; the rest are in EffectInfo::events
    Value detail{};
    Sound sound{};      // a sound that begins with the event, or null
    double time = 0.0;  // seconds of output; the player fills it in
};

}  // namespace wm
