// Bounding boxes, and the distance to one.
#pragma once

#include "core/geometry.hpp"

namespace wm {

// The smallest rectangle round all the points and rectangles that have been added. Add at least one.
class Bounds {
  public:
    void add(Vec2 point) {
        least_ = {std::min(least_.x, point.x), std::min(least_.y, point.y)};
        most_ = {std::max(most_.x, point.x), std::max(most_.y, point.y)};
    }
    void add(Rect area) {
        add(area.corner());
        add(Vec2{area.right(), area.bottom()});
    }
    Rect rect() const { return {least_.x, least_.y, most_.x - least_.x, most_.y - least_.y}; }

  private:
    Vec2 least_{HUGE_VALF, HUGE_VALF};
    Vec2 most_{-HUGE_VALF, -HUGE_VALF};
};

// The distance from a place to the nearest point of a rectangle. It is zero inside.
inline float distance_to(Rect area, Vec2 place) {
    return length(place - Vec2{std::clamp(place.x, area.x, area.right()), std::clamp(place.y, area.y, area.bottom())});
}

}  // namespace wm
