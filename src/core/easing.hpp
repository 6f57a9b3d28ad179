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
    // Reads a keyword, cubic-bezier(), steps() or linear(). An error begins with `where`.
    static Result<Easing> read(std::string_view where, const Value& value);

    // Returns exactly 0 if `part` is 0 or less, and exactly 1 if it is 1 or more. Between them the result may
    // overshoot.
    float operator()(float part) const;
    // The easing as the user wrote it, or empty if it is linear.
    const std::string& text() const { return text_; }

    bool operator==(const Easing&) const = default;

  private:
    enum class Kind { bezier, steps, polyline };

    bool parse(std::string_view text);

    std::string text_;
    Kind kind_ = Kind::polyline;
    // A Bézier's two control points, or a polyline's corners. For steps(), the first point holds the numbers of steps
    // and of jumps, and the second point's x is 1 if there is a jump at the start.
    std::vector<Vec2> points_;
};

}  // namespace wm
