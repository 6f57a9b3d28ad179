// A parameter that changes with time: by keyframes, or with the music.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/easing.hpp"
#include "core/params.hpp"
#include "core/sound_levels.hpp"

namespace wm {

struct Keyframe {
    double time = 0.0;  // seconds of output
    Value value;        // in the same form as the parameter's value in a scene file
    Easing ease{};      // the easing from the previous key to this one

    bool operator==(const Keyframe&) const = default;
};

struct Curve {
    std::string param;
    std::vector<Keyframe> keys;  // in order of time
    // If this is set, that band's loudness is used in place of time, and the two keys are at 0 and 1.
    std::optional<Band> follows{};

    bool operator==(const Curve&) const = default;
};

// A curve that has been checked against an effect's table.
class ParamCurve {
  public:
    // Refuses a parameter that is not a number, a colour or a box, and any key whose value the parameter would refuse.
    // `owner` is the curves' path in the scene, for errors.
    static Result<ParamCurve> check(std::string_view owner, std::span<const Param> table, const Curve& curve);

    // The first and last keys' values hold before and after them. An overshoot is clamped to the parameter's range.
    ParamValue at(double time) const;
    // The largest value at any key. The parameter must be a number.
    float largest() const;

    std::size_t entry = 0;  // the parameter's index in the effect's table
    std::optional<Band> follows;

  private:
    std::vector<Keyframe> keys_;
    std::vector<ParamValue> values_;  // of each key
    ParamSpec::Limits range_;
};

}  // namespace wm
