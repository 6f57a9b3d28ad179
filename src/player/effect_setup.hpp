// An effect with its parameters resolved, for a layer or for one of its passages.
#pragma once

#include "core/curve.hpp"
#include "effects/registry.hpp"

namespace wm {

struct EffectSetup {
    // A setup with the effect's default parameters.
    static Result<EffectSetup> of(const EffectInfo& effect);

    // Each `take` method overrides what earlier calls set. An error begins with `owner`, or with the effect's name if
    // that is empty.
    Status take_preset(std::string_view owner, std::string_view name);
    // `is_given` says that the user set the parameter. Other parameters may still be changed to suit the background.
    Status take(std::string_view owner, std::string_view name, const Value& value, bool is_given);
    Status take(std::string_view owner, const Value::Object& params, bool are_given);
    Status take(std::string_view owner, const Curve& curve);
    // For an exit effect: copies the entrance's layout and ink, and any common parameters that the user gave it.
    void take_over_from(const EffectSetup& entrance);

    bool gives(std::string_view name) const;
    // The parameter's keyframes, or null if it is not animated.
    const ParamCurve* curve_of(std::string_view name) const;

    const EffectInfo* info = nullptr;
    std::vector<ParamValue> values{};
    std::vector<std::string_view> given{};  // the parameters that the user set, which are never adjusted
    std::vector<ParamCurve> curves{};
    const Preset* preset = nullptr;
};

}  // namespace wm
