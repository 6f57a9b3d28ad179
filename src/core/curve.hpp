// Values that change with time: easings, and a parameter's keyframes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/params.hpp"

namespace wm {

// CSS's cubic-bezier(), by its two control points. The default is linear.
struct Easing {
    Vec2 first{0.0F, 0.0F};
    Vec2 second{1.0F, 1.0F};

    // Exactly 0 up to 0 and exactly 1 from 1 on. Between them it may overshoot.
    float operator()(float part) const;

    bool operator==(const Easing&) const = default;
};

struct Keyframe {
    double time = 0.0;  // seconds of output
    Value value;        // as the parameter would be given it
    Easing ease{};      // from the key before to this one

    bool operator==(const Keyframe&) const = default;
};

struct Curve {
    std::string param;
    std::vector<Keyframe> keys;  // in order of time

    bool operator==(const Curve&) const = default;
};

// A curve that has been checked against an effect's table.
class ParamCurve {
  public:
    // Refuses a parameter that is no number, colour or box, a value that it would not take, and keys out of order.
    static Result<ParamCurve> check(std::string_view owner, std::span<const Param> table, const Curve& curve);

    // It rests at the first key before it, and at the last after it. An overshoot stays within the parameter's range.
    ParamValue at(double time) const;

    std::size_t entry = 0;  // in the table

  private:
    std::vector<Keyframe> keys_;
    std::vector<ParamValue> values_;  // of each key
    ParamSpec::Limits range_;
};

}  // namespace wm
