// CSS's easing functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/value.hpp"

namespace wm {

// The default is linear.
class Easing {
  public:
    // A keyword, cubic-bezier(), steps() or linear(). `where` opens the error.
    static Result<Easing> read(std::string_view where, const Value& value);

    // Exactly 0 up to 0 and exactly 1 from 1 on. Between them it may overshoot.
    float operator()(float part) const;
    // The easing as the user wrote it, or empty if it is linear.
    const std::string& text() const { return text_; }

    bool operator==(const Easing&) const = default;

  private:
    enum class Kind { bezier, steps, polyline };

    bool parse(std::string_view text);

    std::string text_;
    Kind kind_ = Kind::polyline;
    // A Bézier's two control points, or a polyline's corners. For steps: how many there are and how many jumps they
    // make, and then the jumps that come at once.
    std::vector<Vec2> points_;
};

}  // namespace wm
