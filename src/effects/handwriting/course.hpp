// The pen's way through a text, and when it passes each place. Lengths are canvas units.
#pragma once

#include "effects/toolkit/strokes/strokes.hpp"

namespace wm::handwriting {

struct PenPoint {
    Vec2 at;
    float radius = 0.0F;  // of the stroke; zero where the pen is off the paper
    float time = 0.0F;    // from 0 at the first touch to 1 at the last
    float ink = 0.0F;     // how deep it lies, which is about 1 where the pen goes at its usual speed
    float lift = 0.0F;    // off the paper
};

struct Course {
    std::vector<PenPoint> points;
    float length = 0.0F;  // on the paper

    PenPoint at(float time) const;
};

// A hand's speed goes as the cube root of the radius of its curve, as Lacquaniti, Terzuolo and Viviani (1983) found.
// Both are in ems, and a straight stroke's speed is 1.
float speed_in_curve(float curvature);

Course course_through(const Text& text);

// Two numbers for each cell: the time at which it is inked, and the depth of its ink. Every cell has them, from the
// nearest part of the course.
std::vector<float> map_of(const Course& course, Placement cells);

}  // namespace wm::handwriting
