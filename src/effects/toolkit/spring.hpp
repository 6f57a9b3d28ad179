// Damped springs: simulated, for what the pointer and beats disturb, and in closed form, for entrances and exits.
#pragma once

#include "core/geometry.hpp"

namespace wm {

struct Mass {
    Vec2 place{};
    Vec2 velocity{};  // units a second
};

// x'' = -w^2 (x - rest) - 2 z w x', where w is 2 pi times the frequency and z is the damping, below 1.
struct Spring {
    float frequency = 1.0F;  // Hz
    float damping = 0.5F;

    // One tick, by the equation's exact solution. A mass that has all but stopped comes to exactly `rest`.
    void step(Mass& mass, Vec2 rest) const;
    // Gives the mass the speed that would carry it this far from rest.
    void throw_by(Mass& mass, Vec2 distance) const;
};

// These two give the share of the way that a thing is from its place, and its speed in units of about its greatest.
// `part` is how far a move that takes `seconds` has come. A move too quick to show a bounce gets none.

// A spring that is let go at 0, passes its place by `overshoot`, and is exactly there and still at 1.
Vec2 settling(float part, float overshoot, double seconds);
// From rest at 0, it winds up a little the other way if there is any `overshoot`, and is all the way out at 1.
Vec2 departing(float part, float overshoot, double seconds);

}  // namespace wm
