// An effect with its parameters resolved, for a layer or for one of its passages.
#pragma once

#include "core/curve.hpp"
#include "effects/registry.hpp"

namespace wm {

struct EffectSetup {
    // With its defaults.
    static Result<EffectSetup> of(const EffectInfo& effect);

    // Each of these wins over what came before. `owner` opens an error; if it is empty, the effect's name does.
    Status take_preset(std::string_view owner, std::string_view name);
    // Parameters that the user has not given may still be changed to suit the background.
    Status take(std::string_view owner, std::string_view name, const Value& value, bool is_given);
    Status take(std::string_view owner, const Value::Object& params, bool are_given);
    Status take(std::string_view owner, const Curve& curve);
    // For an exit: the entrance's layout and ink, and all that the user gave it of what every effect has.
    void take_over_from(const EffectSetup& entrance);

    bool gives(std::string_view name) const;
    // Null where it is not animated.
    const ParamCurve* curve_of(std::string_view name) const;

    const EffectInfo* info = nullptr;
    std::vector<ParamValue> values{};
    std::vector<std::string_view> given{};  // by the user, so they stay exactly as they are
    std::vector<ParamCurve> curves{};
    const Preset* preset = nullptr;
};

}  // namespace wm
