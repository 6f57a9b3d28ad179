// The pen's path through a text, and when it passes each point. Lengths are in canvas units.
#pragma once

#include "effects/toolkit/strokes/strokes.hpp"

namespace wm::handwriting {

struct PenPoint {
    Vec2 at;
    float radius = 0.0F;  // of the stroke; zero where the pen is off the paper
    float time = 0.0F;    // from 0 at the first touch to 1 at the last
    float ink = 0.0F;     // the amount of ink laid down, which is about 1 at the pen's usual speed
    float lift = 0.0F;    // the pen's height above the paper
};

struct Course {
    std::vector<PenPoint> points;
    float length = 0.0F;  // the length of the strokes, without the moves between them

    PenPoint at(float time) const;
};

// The pen's speed as a share of its speed on a straight stroke, for a curvature in radians an em. A hand's speed goes
// as the cube root of the radius of its curve, as Lacquaniti, Terzuolo and Viviani (1983) found.
float speed_in_curve(float curvature);

Course course_through(const Text& text);

// Two numbers for each cell: the time at which it is inked, from 0 to 1, and the amount of ink on it. A cell that the
// nib never touches takes its time from the nearest part of the course.
std::vector<float> map_of(const Course& course, Placement cells);

}  // namespace wm::handwriting
